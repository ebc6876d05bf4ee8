package mesh

import (
	"bufio"
	"bytes"
	"reflect"
	"testing"

	"github.com/wayfare/wayfare/internal/wire"
)

func reading(data []byte) *bufio.Reader { return bufio.NewReader(bytes.NewReader(data)) }

func spell(l letter) []byte {
	var data bytes.Buffer
	w := bufio.NewWriter(&data)
	l.write(w)
	_ = w.Flush() // A bytes.Buffer takes all.
	return data.Bytes()
}

func FuzzLetter(f *testing.F) {
	f.Add(spell(letter{kindCall, 300, Message{Topic: 2, Label: "harbour", Body: []byte("body")}}))
	f.Add([]byte{4, byte(kinds), 0, 0, 0})
	f.Add([]byte{0xff, 0xff, 0xff, 0xff, 0x7f})
	f.Fuzz(func(t *testing.T, data []byte) {
		first, err := readLetter(reading(data))
		if err != nil {
			return
		}
		if again, err := readLetter(reading(spell(first))); err != nil || first.kind >= kinds || !reflect.DeepEqual(first, again) {
			t.Errorf("%+v came back as %+v, %v", first, again, err)
		}
	})
}

func FuzzGreeting(f *testing.F) {
	spell := func(g greeting) []byte { return wire.AppendBytes(nil, append(g.appendFields(nil), g.proof...)) }
	f.Add(spell(greeting{Version, 1, 2, "north", make([]byte, 32)}))
	f.Add(spell(greeting{version: Version + 1}))
	f.Fuzz(func(t *testing.T, data []byte) {
		first, err := readGreeting(reading(data))
		if err != nil {
			return
		}
		if again, err := readGreeting(reading(spell(first))); err != nil || first.version != Version || !reflect.DeepEqual(first, again) {
			t.Errorf("%+v came back as %+v, %v", first, again, err)
		}
	})
}

func FuzzPacket(f *testing.F) {
	f.Add([]byte{1, 2, 'a', 'b', 0x80, 1, 0})
	f.Add([]byte{1, 9, 'a'})
	type datagram struct {
		circuit uint64
		data    string
	}
	unpack := func(packets ...[]byte) (all []datagram, err error) {
		for i := 0; i < len(packets) && err == nil; i++ {
			err = eachDatagram(packets[i], func(circuit uint64, data []byte) { all = append(all, datagram{circuit, string(data)}) })
		}
		return all, err
	}
	f.Fuzz(func(t *testing.T, packet []byte) {
		first, _ := unpack(packet[:min(len(packet), MaxDatagramBytes)])
		b := newBatcher()
		for _, d := range first {
			b.add(d.circuit, []byte(d.data))
		}
		if again, err := unpack(b.take(nil)...); err != nil || !reflect.DeepEqual(first, again) {
			t.Errorf("%v came back as %v, %v", first, again, err)
		}
	})
}

func TestABatcherThatIsNotDrainedStaysBounded(t *testing.T) {
	b, snapshot := newBatcher(), make([]byte, 1100)
	for range 2 * maxQueuedPackets {
		b.add(1, snapshot)
	}
	<-b.wake
	packets := b.take(nil)
	if len(packets) != maxQueuedPackets+1 {
		t.Errorf("%d packets waited", len(packets))
	}
	if allocations := testing.AllocsPerRun(100, func() {
		b.add(1, snapshot)
		b.add(2, snapshot)
		<-b.wake
		packets = b.take(packets)
	}); allocations != 0 {
		t.Errorf("a batch takes %v allocations", allocations)
	}
}
