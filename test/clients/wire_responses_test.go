//go:build clients && linux

package clients

import (
	"encoding/json"
	"fmt"
)

// responsesWire is OpenAI's Responses API.
var responsesWire = wire{
	path:   "/v1/responses",
	decode: decodeResponses,
	call: func(id string, c call) string {
		if c.text != "" {
			return responsesStream(fmt.Sprintf(`{"type":"custom_tool_call","call_id":%q,"name":%q,"input":%s}`, id, c.tool, toJSON(c.text)))
		}
		return responsesStream(fmt.Sprintf(`{"type":"function_call","call_id":%q,"name":%q,"arguments":%s}`, id, c.tool, toJSON(toJSON(c.args))))
	},
	say: func(text string) string {
		return responsesStream(fmt.Sprintf(`{"type":"message","role":"assistant","content":[{"type":"output_text","text":%s}]}`, toJSON(text)))
	},
}

func decodeResponses(body []byte) (request, error) {
	var in struct {
		Tools []json.RawMessage
		Input []struct {
			Type   string
			Output json.RawMessage
		}
	}
	if err := json.Unmarshal(body, &in); err != nil {
		return request{}, err
	}
	req := request{offersTools: len(in.Tools) > 0}
	for _, item := range in.Input {
		if item.Type == "function_call_output" || item.Type == "custom_tool_call_output" {
			req.results = append(req.results, string(item.Output))
		}
	}
	return req, nil
}

func responsesStream(item string) string {
	return namedEvent("response.created", `"response":{"id":"resp"}`) +
		namedEvent("response.output_item.done", `"output_index":0,"item":`+item) +
		namedEvent("response.completed", `"response":{"id":"resp"}`)
}
