package word2vec

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
)

// encodingVersion is the first byte of an encoded set of vectors.
const encodingVersion = 1

// encode lays out the version, n, the vocabulary and then the values. All
// integers before the values are varints.
func encode(v vocabulary, n int, values []float32) []byte {
	data := binary.AppendUvarint([]byte{encodingVersion}, uint64(n))
	data = binary.AppendUvarint(data, uint64(v.Len()))
	for i, word := range v.words {
		data = binary.AppendUvarint(data, v.counts[i])
		data = append(binary.AppendUvarint(data, uint64(len(word))), word...)
	}
	return appendValues(data, values)
}

func appendValues(data []byte, values []float32) []byte {
	data = slices.Grow(data, 4*len(values))
	for _, x := range values {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(x))
	}
	return data
}

var errDamaged = errors.New("the encoded words are cut short or damaged")

func decode(data []byte) (v vocabulary, n int, values []float32, err error) {
	if len(data) > 0 && data[0] > encodingVersion {
		return v, 0, nil, fmt.Errorf("a newer termhood encoded these words, in version %d", data[0])
	}
	r := bytes.NewBuffer(data)
	number := func() uint64 {
		x, failure := binary.ReadUvarint(r)
		if failure != nil {
			err = errDamaged
		}
		return x
	}
	number() // the version
	n = int(number())
	for words := number(); words > 0 && err == nil; words-- {
		v.counts = append(v.counts, number())
		v.words = append(v.words, string(r.Next(int(min(number(), uint64(len(data)))))))
	}
	if err != nil || r.Len()%4 != 0 {
		return v, 0, nil, errDamaged
	}
	values = make([]float32, r.Len()/4)
	_, err = binary.Decode(r.Bytes(), binary.LittleEndian, values)
	return v, n, values, err
}
