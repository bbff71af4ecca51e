package general

import "testing"

func TestWordsAreInTheirOrderOfFrequency(t *testing.T) {
	for language, words := range map[string][]string{
		"en": {"the", "figure", "turbine", "nacelle", "aeroelasticity"},
		"fr": {"de", "été", "œuvre", "blanchiment", "aéroélasticité"},
	} {
		table, sum := Of(language), 0.0
		for i := 1; i < len(words); i++ {
			if table.Rate(words[i]) >= table.Rate(words[i-1]) {
				t.Errorf("%q has the rate %g, and %q %g", words[i-1], table.Rate(words[i-1]), words[i], table.Rate(words[i]))
			}
		}
		for word, rate := range table.rates {
			if sum += rate; rate < 0.999*Rarest {
				t.Fatalf("%q has the rate %g", word, rate)
			}
		}
		if sum < 0.85 || sum > 1 {
			t.Errorf("the rates of %s add up to %g", language, sum)
		}
	}
	if rate := Of("de").Rate("the"); rate != 0 {
		t.Errorf("an unknown language has the rate %g", rate)
	}
}
