package nested

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"math"
)

// A trained weight is a whole number of steps, so that a saved model is small and exact.
const (
	stepsPerUnit = 512
	maxSteps     = 64 * stepsPerUnit
)

func toSteps(weight float32) int64 {
	return max(-maxSteps, min(int64(math.Round(float64(weight*stepsPerUnit))), maxSteps))
}

func fromSteps(steps int64) float32 { return float32(steps) / stepsPerUnit }

// MarshalBinary writes two varints for each weight that is not zero: the
// number of zeros before it, and its size in steps.
func (m *Model) MarshalBinary() ([]byte, error) {
	var data []byte
	next := 0
	for i, w := range m.weights {
		if w != 0 {
			data, next = binary.AppendVarint(binary.AppendUvarint(data, uint64(i-next)), toSteps(w)), i+1
		}
	}
	return data, nil
}

// UnmarshalBinary reads what MarshalBinary wrote.
func (m *Model) UnmarshalBinary(data []byte) error {
	m.weights = make([]float32, slots)
	for next := uint64(0); len(data) > 0; next++ {
		skipped, n := binary.Uvarint(data)
		if n <= 0 || skipped >= slots-next {
			return errors.New("a weight has no valid place")
		}
		steps, k := binary.Varint(data[n:])
		if k <= 0 || steps < -maxSteps || steps > maxSteps {
			return errors.New("a weight is out of range")
		}
		next += skipped
		m.weights[next], data = fromSteps(steps), data[n+k:]
	}
	return nil
}

// MarshalJSON writes the binary form as a text in base 64.
func (m *Model) MarshalJSON() ([]byte, error) {
	data, _ := m.MarshalBinary() // It cannot fail.
	return json.Marshal(data)
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (m *Model) UnmarshalJSON(text []byte) error {
	var data []byte
	if err := json.Unmarshal(text, &data); err != nil {
		return err
	}
	return m.UnmarshalBinary(data)
}
