package wire_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

// Each line of a stored file is a result as a release wrote it.
func TestStoredResultsOpenWhole(t *testing.T) {
	files, _ := filepath.Glob("../../testdata/stored/*.jsonl")
	if len(files) == 0 {
		t.Fatal("no stored results")
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(text)) {
			stored, request := gjson.Parse(line), `{"result":`+line+`}`
			opened := gjson.Parse(gjson.Get(call("as_json", request, nil), "result.text").Str)
			stored.ForEach(func(key, value gjson.Result) bool {
				if got := opened.Get(key.Str).Raw; got != value.Raw {
					t.Errorf("%s of a stored %s opens as %s, want %s", key.Str, stored.Get("class").Str, got, value.Raw)
				}
				return true
			})
			if printed := gjson.Get(call("render", request, nil), "result.text").Str; !strings.HasPrefix(printed, "<"+stored.Get("class").Str+">") {
				t.Errorf("a stored %s prints as %q", stored.Get("class").Str, printed)
			}
		}
	}
}

func TestALaterFormatIsRefused(t *testing.T) {
	if got := call("render", `{"result":{"class":"hr_icc","format_version":99}}`, nil); !strings.Contains(got, "Upgrade hragree") {
		t.Error(got)
	}
}
