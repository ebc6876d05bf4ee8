//go:build js && wasm

package browser

import (
	"syscall/js"

	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/netcode/browser/internal/page"
	"github.com/wayfare/wayfare/physics"
)

// describeRules returns the Rules of assets/client/src/core/rules.ts, which checks the arguments.
func describeRules(r *rules.Rules) page.Object {
	controls := page.NewControls(r)
	return page.Object{
		"controls": controls.Describe(),
		"set": function(func(args []js.Value) (any, error) {
			controls.Set(client, args[0].Int(), float32(args[1].Float()))
			return page.Object{}, nil
		}),
		"aim": function(func(args []js.Value) (any, error) {
			client.Aim(physics.Vec3{X: float32(args[0].Float()), Y: float32(args[1].Float()), Z: float32(args[2].Float())})
			return page.Object{}, nil
		}),
		"read": function(func(args []js.Value) (any, error) { return client.ReadAny(args[0].String(), args[1].String()) }),
		"send": function(func(args []js.Value) (any, error) { return nil, client.SendAny(args[0].String(), plain(args[1])) }),
	}
}

// function makes one that returns an Outcome.
func function(call func(args []js.Value) (any, error)) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any {
		value, err := call(args)
		if err != nil {
			return page.Object{"error": err.Error()}
		}
		return page.Object{"value": value}
	})
}

// plain converts what JSON can hold. It spares the wasm encoding/json.
func plain(v js.Value) any {
	switch t := v.Type(); {
	case t == js.TypeBoolean:
		return v.Bool()
	case t == js.TypeNumber:
		return v.Float()
	case t == js.TypeString:
		return v.String()
	case t != js.TypeObject:
		return nil
	case v.InstanceOf(js.Global().Get("Array")):
		list := make([]any, v.Length())
		for i := range list {
			list[i] = plain(v.Index(i))
		}
		return list
	}
	fields, names := page.Object{}, js.Global().Get("Object").Call("keys", v)
	for i := range names.Length() {
		name := names.Index(i).String()
		fields[name] = plain(v.Get(name))
	}
	return fields
}
