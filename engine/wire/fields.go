package wire

import (
	"reflect"
	"strings"
	"sync"

	"hragree/engine/data"
)

// field is a struct member with a JSON key. Keys match exactly: `b` and `B` are two arguments.
type field struct {
	key      string
	index    []int
	optional bool // a table leaves the column out when it is empty
}

var fieldCache sync.Map

func fieldsOf(structType reflect.Type) []field {
	if cached, ok := fieldCache.Load(structType); ok {
		fields, _ := cached.([]field)
		return fields
	}
	var fields []field
	for _, member := range reflect.VisibleFields(structType) {
		if key, option, _ := strings.Cut(member.Tag.Get("json"), ","); key != "" {
			fields = append(fields, field{key: key, index: member.Index, optional: option == "omitempty"})
		}
	}
	fieldCache.Store(structType, fields)
	return fields
}

func isColumnar(structType reflect.Type) bool {
	return structType.NumField() > 0 && structType.Field(0).Type == reflect.TypeFor[data.Columnar]()
}
