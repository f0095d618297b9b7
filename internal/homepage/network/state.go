package network

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"io"

	"github.com/gomlx/gomlx/pkg/core/tensors"
)

type variableName struct {
	Scope, Name string
	Trainable   bool
}

// State returns all that the learner has learnt, the optimiser's moments included.
func (l *Learner) State() ([]byte, error) {
	var state bytes.Buffer
	encoder := gob.NewEncoder(&state)
	for v := range l.ctx.IterVariables() {
		value, err := v.Value()
		if err == nil {
			err = errors.Join(encoder.Encode(variableName{v.Scope(), v.Name(), v.Trainable}), value.GobSerialize(encoder))
		}
		if err != nil {
			return nil, fmt.Errorf("save the variable %s: %w", v.ScopeAndName(), err)
		}
	}
	return state.Bytes(), nil
}

// Restore takes up the State of a learner of the same model, before the first step.
func (l *Learner) Restore(state []byte) error {
	decoder := gob.NewDecoder(bytes.NewReader(state))
	for {
		var name variableName
		if err := decoder.Decode(&name); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("restore the learner: %w", err)
		}
		value, err := tensors.GobDeserialize(decoder)
		if err != nil {
			return fmt.Errorf("restore the learner: %w", err)
		}
		if v := l.ctx.GetVariableByScopeAndName(name.Scope, name.Name); v == nil {
			l.ctx.InAbsPath(name.Scope).VariableWithValue(name.Name, value).SetTrainable(name.Trainable)
		} else if err := v.SetValue(value); err != nil {
			return fmt.Errorf("restore the learner: %w", err)
		}
	}
}
