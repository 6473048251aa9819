package protocol

// Limit names models that the binding's docs say it does not take. A clean refusal of such a model
// is then no failure. The protocol reference lists the values of What.
type Limit struct {
	What  string   `json:"what"`
	Types []string `json:"types,omitempty"`
	Rank  *int     `json:"rank,omitempty"`
	// Source is where the docs say so.
	Source string `json:"source"`
}

// Misuse names a misuse that the binding's docs forbid, or that no program can commit.
type Misuse struct {
	Misuse string `json:"misuse"`
	Source string `json:"source"`
}
