package rulebook

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// namedKeys are the values of KeyboardEvent.code that are not one of a numbered or lettered row.
const namedKeys = `Backquote Backslash BracketLeft BracketRight Comma Equal Minus Period Quote Semicolon Slash
	IntlBackslash IntlRo IntlYen Convert NonConvert KanaMode Hiragana Katakana Lang1 Lang2 Lang3 Lang4 Lang5
	AltLeft AltRight ControlLeft ControlRight MetaLeft MetaRight ShiftLeft ShiftRight
	Backspace CapsLock ContextMenu Enter Space Tab Escape Fn FnLock PrintScreen ScrollLock Pause
	Delete End Help Home Insert PageDown PageUp ArrowDown ArrowLeft ArrowRight ArrowUp
	NumLock NumpadAdd NumpadBackspace NumpadClear NumpadClearEntry NumpadComma NumpadDecimal NumpadDivide NumpadEnter
	NumpadEqual NumpadHash NumpadMultiply NumpadParenLeft NumpadParenRight NumpadStar NumpadSubtract
	AudioVolumeDown AudioVolumeMute AudioVolumeUp MediaPlayPause MediaSelect MediaStop MediaTrackNext MediaTrackPrevious
	BrowserBack BrowserFavorites BrowserForward BrowserHome BrowserRefresh BrowserSearch BrowserStop
	Again Copy Cut Eject Find LaunchApp1 LaunchApp2 LaunchMail Open Paste Props Select Undo`

const functionKeys = 24

func keyCodes() []string {
	var codes []string
	for letter := 'A'; letter <= 'Z'; letter++ {
		codes = append(codes, "Key"+string(letter))
	}
	for digit := '0'; digit <= '9'; digit++ {
		codes = append(codes, "Digit"+string(digit), "Numpad"+string(digit))
	}
	for i := range functionKeys {
		codes = append(codes, "F"+strconv.Itoa(i+1))
	}
	return append(codes, strings.Fields(namedKeys)...)
}

// checkKey refuses a key that no browser reports, whose control would silently never work. "" is no key.
func checkKey(key string) error {
	codes := keyCodes()
	if key == "" || slices.Contains(codes, key) {
		return nil
	}
	for _, meant := range []string{key, "Key" + key, "Digit" + key, "Arrow" + key, key + "Left"} {
		if i := slices.IndexFunc(codes, func(code string) bool { return strings.EqualFold(code, meant) }); i >= 0 {
			return fmt.Errorf("there is no key %q (did you mean %q?)", key, codes[i])
		}
	}
	return fmt.Errorf(`there is no key %q; allowed: a KeyboardEvent.code, like "KeyF", "Digit1", "Space" or "ShiftLeft"`, key)
}
