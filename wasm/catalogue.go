//go:build js && wasm

package main

import (
	"context"
	"io"

	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/lab"
	"github.com/argand/argand/wasm/internal/bridge"
)

type scheme struct {
	divide.Scheme
	Costs map[string]string `json:"costs"` // in words, by format
}

func describe(s divide.Scheme) scheme {
	costs := map[string]string{}
	for _, format := range s.Formats {
		costs[format.String()] = s.CostIn(format).String()
	}
	return scheme{s, costs}
}

type catalogue struct {
	Schemes       []scheme           `json:"schemes"`
	Distributions []lab.Distribution `json:"distributions"`
}

func (s *session) catalogue(struct{}) (catalogue, error) {
	all := catalogue{Distributions: lab.Distributions()}
	for _, entry := range s.bench.lab.Schemes() {
		all.Schemes = append(all.Schemes, describe(entry))
	}
	return all, nil
}

type schemeName struct {
	Name string `json:"name"`
}

func (s *session) lookup(request schemeName) (scheme, error) {
	found, err := s.bench.lab.Scheme(request.Name)
	return describe(found), err
}

func (s *session) addScheme(_ context.Context, call *bridge.Call, request schemeName) (catalogue, error) {
	file, err := call.File()
	if err != nil {
		return catalogue{}, err
	}
	ir, err := io.ReadAll(file)
	if err != nil {
		return catalogue{}, err
	}
	if err := s.bench.lab.AddScheme(request.Name, ir); err != nil {
		return catalogue{}, err
	}
	s.added[request.Name] = ir
	return s.catalogue(struct{}{})
}
