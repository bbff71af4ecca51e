package rank

var _ = measures.Define("frequency", Plain(frequency).definition("Frequency", "f(t), nested occurrences included"))

func frequency(c Candidate) float64 { return float64(c.Frequency) }
