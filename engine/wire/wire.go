// Package wire turns JSON requests and attached buffers into engine calls, and results back. docs/json.md is its manual.
package wire

import (
	"context"
	"errors"
	"maps"
	"reflect"
	"slices"

	"github.com/goccy/go-json"

	"hragree/engine"
	"hragree/engine/fault"
	"hragree/engine/work"
)

// Request is one call. Nothing in it is kept or changed.
type Request struct {
	Operation, JSON string
	Buffers         [][]byte
	ReturnBuffers   bool
}

// Response holds a result or an error.
type Response struct {
	JSON    []byte
	Buffers [][]byte
}

// operation decodes a request, runs it, and returns the result.
type operation func(ctx context.Context, d *decoder, request string) (any, error)

var operations = map[string]operation{
	"refuse":            bind(engine.RefuseRequest{}, engine.Refuse),
	"agreement":         bind(engine.DefaultAgreement(), engine.Agreement),
	"extract_agreement": bind(engine.DefaultExtract(), engine.ExtractAgreement),
	"check_schema":      bind(engine.SchemaRequest{}, engine.CheckSchema),
	"ratings":           bind(engine.RatingsRequest{}, engine.Ratings),
	"coefficients":      bind(engine.DefaultCoefficients(), engine.Coefficients),
	"icc":               bind(engine.DefaultICC(), engine.ICC),
	"diagnose":          bind(engine.DefaultDiagnose(), engine.Diagnose),
	"compare":           bind(engine.DefaultCompare(), engine.Compare),
	"sample_size":       bind(engine.DefaultSampleSize(), engine.SampleSize),
	"render":            bind(engine.DefaultRender(), engine.Render),
	"as_json":           bind(asJSONRequest{}, asJSON),
	"self_test_panic":   bind(struct{}{}, engine.SelfTestPanic),
}

func bind[In, Out any](defaults In, run func(context.Context, In) (Out, error)) operation {
	return func(ctx context.Context, d *decoder, text string) (any, error) {
		request := defaults
		if err := d.request(text, reflect.ValueOf(&request).Elem()); err != nil {
			return nil, err
		}
		return run(ctx, request)
	}
}

// Call answers a request. It never panics.
func Call(ctx context.Context, request Request) Response {
	response, err := work.Run(ctx, func(job *work.Job) (Response, error) {
		run, ok := operations[request.Operation]
		if !ok {
			return Response{}, fault.New(fault.BadRequest, "There is no operation %s; there are %s.",
				fault.Quote(request.Operation), fault.List(slices.Sorted(maps.Keys(operations))))
		}
		result, err := run(ctx, &decoder{job: job, buffers: request.Buffers}, request.JSON)
		if err != nil {
			return Response{}, err
		}
		e := encoder{job: job, tagged: request.ReturnBuffers, out: append(make([]byte, 0, 2048), `{"result":`...)}
		e.value(reflect.ValueOf(result))
		return Response{JSON: append(e.out, '}'), Buffers: e.buffers}, nil
	})
	if err != nil {
		return Failure(err)
	}
	return response
}

// Failure is the response that carries an error.
func Failure(err error) Response {
	known := &fault.Error{Code: fault.Internal, Message: err.Error()}
	errors.As(err, &known)
	text, _ := json.MarshalWithOption(map[string]*fault.Error{"error": known}, json.DisableHTMLEscape()) // two strings always encode
	return Response{JSON: text}
}

type asJSONRequest struct {
	Result engine.Result `json:"result"`
}

func asJSON(ctx context.Context, request asJSONRequest) (engine.Text, error) {
	if request.Result == nil {
		return engine.Text{}, fault.Setting("`result` is missing; give the result of an operation.")
	}
	text, err := Plain(ctx, request.Result)
	return engine.Text{Text: string(text)}, err
}

// Plain is a result as plain JSON.
func Plain(ctx context.Context, result engine.Result) ([]byte, error) {
	return work.Run(ctx, func(job *work.Job) ([]byte, error) {
		e := encoder{job: job}
		e.value(reflect.ValueOf(result))
		return e.out, nil
	})
}

// Decode reads plain JSON into the argument that target points to.
func Decode(ctx context.Context, argument, text string, target any) error {
	_, err := work.Run(ctx, func(job *work.Job) (struct{}, error) {
		d := decoder{job: job}
		root, err := d.parse(text)
		if err == nil {
			err = d.value(argument, root, reflect.ValueOf(target).Elem())
		}
		return struct{}{}, err
	})
	return err
}
