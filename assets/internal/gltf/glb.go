package gltf

// The layout of a GLB, all in little-endian words of 4 bytes:
//
//	file  = "glTF", version, length of the file, JSON chunk, binary chunk if any, other chunks
//	chunk = length of the data, type, data padded to whole words

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
)

const (
	glbMagic, jsonChunk, binaryChunk = "glTF", "JSON", "BIN\x00"

	glbVersion                = 2
	fileHead, chunkHead, word = 12, 8, 4
)

func isGLB(data []byte) bool { return bytes.HasPrefix(data, []byte(glbMagic)) }

func splitGLB(data []byte) (text, buffer []byte, err error) {
	if len(data) < fileHead {
		return nil, nil, errors.New("the GLB is cut short")
	}
	if version := binary.LittleEndian.Uint32(data[word:]); version != glbVersion {
		return nil, nil, fmt.Errorf("it is a GLB of version %d; export it as glTF 2.0", version)
	}
	length := int64(binary.LittleEndian.Uint32(data[2*word:]))
	if length > int64(len(data)) {
		return nil, nil, fmt.Errorf("the GLB is cut short: it has %d of its %d bytes", len(data), length)
	}
	for rest := data[fileHead:max(length, fileHead)]; len(rest) >= chunkHead; {
		size, kind := int64(binary.LittleEndian.Uint32(rest)), string(rest[word:chunkHead])
		if rest = rest[chunkHead:]; size > int64(len(rest)) {
			return nil, nil, fmt.Errorf("the GLB is cut short: a chunk has %d of its %d bytes", len(rest), size)
		}
		if kind == jsonChunk && text == nil {
			text = rest[:size]
		} else if kind == binaryChunk && buffer == nil {
			buffer = rest[:size]
		}
		rest = rest[size:]
	}
	if text == nil {
		return nil, nil, errors.New("the GLB has no JSON chunk")
	}
	return text, buffer, nil
}

func joinGLB(text, buffer []byte) []byte {
	text, buffer = pad(text, ' '), pad(buffer, 0)
	length := fileHead + 2*chunkHead + len(text) + len(buffer)
	glb := binary.LittleEndian.AppendUint32(append(make([]byte, 0, length), glbMagic...), glbVersion)
	glb = binary.LittleEndian.AppendUint32(glb, uint32(length))
	glb = append(append(binary.LittleEndian.AppendUint32(glb, uint32(len(text))), jsonChunk...), text...)
	return append(append(binary.LittleEndian.AppendUint32(glb, uint32(len(buffer))), binaryChunk...), buffer...)
}

func pad(data []byte, with byte) []byte {
	for len(data)%word != 0 {
		data = append(data, with)
	}
	return data
}
