package words

import (
	"slices"
	"strings"
	"testing"
)

// eachPair visits the pairs of a list such as "a = b; c = d".
func eachPair(list string, visit func(a, b string)) {
	for pair := range strings.SplitSeq(list, ";") {
		a, b, _ := strings.Cut(pair, "=")
		visit(strings.TrimSpace(a), strings.TrimSpace(b))
	}
}

//nolint:misspell // Both spellings are meant.
func TestVariantsShareAKey(t *testing.T) {
	eachPair(`Tumours = tumor; anaemia = anemia; oedema = edema; foetal = fetal; diarrhoea = diarrhea; haem = heme;
		fibre = fiber; centres = center; pasteurised = pasteurized; sulphur = sulfur; grey mould = gray mold; behavioural = behavioral;
		signalling = signaling; waste water = wastewater; waste-water = Wastewaters; toe nail = toenail; follow up = followup;
		gastro-oesophageal = gastroesophageal; gastrooesophageal = gastro-esophageal; intra-epithelial = intraepithelial;
		α-mannosidosis = alpha-mannosidosis; TNFα = TNF alpha; NF-κB = NF-kappaB; ß-lactam = beta-lactam; γδ T cell = gamma-delta T-cells;
		IL6 = IL-6; IL 6 = il6; CO₂ = CO2; H₂O = H2O; Ca²⁺ = Ca(2+); CD8⁻ T cell = CD8- T cell; CD8+ cell = CD8-positive cell;
		type II = type 2; type Ⅱ = type two; type IIa = type 2A; factor V = factor 5; 2nd molar = second molar;
		cystic ﬁbrosis = cystic fibrosis; Swollen gums. = swollen gums; Crohn’s disease = Crohn disease; UTIs = UTI; E. coli = E coli;
		larvae = larva; berries = berry; mice = mouse; tomatoes = tomato; headaches = headache; metastases = metastasis;
		sinuses = sinus; cyanobacteria = cyanobacterium; Sjögren = Sjogren; alpha- and beta-cells = alpha and beta cells;`+
		"pneu\u00admonia = pneumonia; tuber\u00ad\r\n culosis = tuberculosis; diabe-\ntes = diabetes", func(a, b string) {
		if English.Key(a) != English.Key(b) {
			t.Errorf("%q is %q, but %q is %q", a, English.Key(a), b, English.Key(b))
		}
	})
	eachPair("laits de chèvres = Lait de chevre; chevaux = cheval; œsophage = oesophage; marchés = marché", func(a, b string) {
		if French.Key(a) != French.Key(b) {
			t.Errorf("%q is %q, but %q is %q", a, French.Key(a), b, French.Key(b))
		}
	})
}

func TestOtherNamesHaveOtherKeys(t *testing.T) {
	eachPair(`hepatitis A = hepatitis; protein S = protein; vitamin A excess = vitamin excess; CD8+ T cell = CD8- T cell;
		CD8- T cell = CD8 T cell; (+)-menthol = (-)-menthol; CO₂ = CO; type 1 2 = type 12; PM2.5 = PM25; chromosome X = chromosome 10;
		mourning = morning; flour = flor; poet = pet; canoe = cane; filling = filing; ammonia = ammonium; second = two;
		age <5 = age >5; C++ = C; milk chocolate = chocolate milk; कल = काल`, func(a, b string) {
		if English.Key(a) == English.Key(b) {
			t.Errorf("%q and %q are both %q", a, b, English.Key(a))
		}
	})
}

func TestHead(t *testing.T) {
	eachPair(`fish farm = farm; glial cells of the adult brain = cell; children aged 2 years = child; human corneal (HCE) cells = cell;
		stool samples = stool; Neoplasms, Breast = neoplasm; hepatitis B = hepatitis; diabetes type 2 = diabetes; interferon α = interferon;
		intensive care unit (ICU, 12 beds) = unit; in vitro cultures = culture; 42 = 42; patients who received antibiotics = patient;
		non-smokers = nonsmoker; `+"Pâte\u0301 of liver = pate", func(text, want string) {
		if p := English.Parse(text); p.Words[p.Head].Stem != want {
			t.Errorf("the head of %q is %q, want %q", text, p.Words[p.Head].Stem, want)
		}
	})
	if p := French.Parse("le lait de chèvre"); p.Words[p.Head].Stem != "lait" {
		t.Errorf("the French head is %+v", p.Words[p.Head])
	}
}

func TestRelatedPhrasesShareABagOfRoots(t *testing.T) {
	bag := func(text string) string { return Bag(Roots(English.Parse(text).Stems())) }
	eachPair("Tumors of the Breast = breast tumor; Anemia, Type 2 = type II anemia; pharyngeal = pharynx; duodenal = duodenum; diabetic = diabetes", func(a, b string) {
		if bag(a) != bag(b) {
			t.Errorf("%q is %q, but %q is %q", a, bag(a), b, bag(b))
		}
	})
}

func TestContradicts(t *testing.T) {
	for want, list := range map[bool]string{
		true: `type 3 diabetes = diabetes, type II; hepatitis C = hepatitis B; α-thalassemia = beta thalassemia; IL8 = IL-6;
			CD4+ CD8- cell = CD4- CD8+ cell; Gram-negative rod = Gram+ rod; non-Hodgkin lymphoma = Hodgkin lymphoma; smoker = nonsmoker`,
		false: `type 2 diabetes = diabetes; type 2 diabetes in 3 men = type II diabetes; a patient with hepatitis = hepatitis B;
			TNF-a = TNF-alpha; non-Hodgkin lymphoma = lymphoma; non-smoker = nonsmoker; CD4+ CD8- cell = CD4+ cell`,
	} {
		eachPair(list, func(a, b string) {
			if got := Contradicts(English.Parse(a).Stems(), English.Parse(b).Stems()); got != want {
				t.Errorf("%q against %q: got %v", a, b, got)
			}
		})
	}
}

func TestPlaceholders(t *testing.T) {
	for text, want := range map[string]bool{
		"N/A": true, "n.a.": true, "#N/A": true, "NA": true, "-": true, "—": true, "?": true, "Unknown": true, "not available": true, "": true,
		"Na+": false, "unknown fever": false, "N": false, "0": false,
	} {
		if IsPlaceholder(text) != want {
			t.Errorf("%q: got %v", text, !want)
		}
	}
}

func TestLookup(t *testing.T) {
	names := []string{"CORD", "Co", "CO", "cords", "Cord", "?", "IL-6", "spinal column"}
	x := NewLexicon(English, names)
	for phrase, want := range map[string][]Hit{
		"cord": {{4, AnyCase}, {3, Variant}}, "CORDs": {{3, AnyCase}, {0, Variant}, {4, Variant}}, "Co": {{1, AsWritten}}, "CO": {{2, AsWritten}},
		"co": nil, "?": {{5, AsWritten}}, "-": nil, "": nil, "il6": {{6, Variant}},
	} {
		if got := x.Lookup(phrase); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", phrase, got, want)
		}
	}
	if NewLexicon(English, []string{"MILK", "SEA WATER"}).Lookup("milk") == nil {
		t.Error("in a list that is all in capitals, MILK is taken for an acronym")
	}
}

func TestFind(t *testing.T) {
	x := NewLexicon(English, strings.Split(`pneumonia|tuberculosis|cystic fibrosis|In|As|ALL|soil|Hodgkin lymphoma|lymphoma|Swollen gums.|Red eyes,|`+
		`type 2 diabetes|IL|IL-6|sea water|therapist|AT-1|hepatitis A|Ca(2+)|E. coli|toenail|two-spotted mite|CD8+ T cell|Crohn disease|follow-up|CO`, "|"))
	for text, want := range map[string]string{
		"Some had pneu\u00admonia and tuber\u00ad\nculosis.":     "pneu\u00admonia|tuber\u00ad\nculosis",
		"With cystic ﬁbrosis, or pneumonia¹.":                    "cystic ﬁbrosis|pneumonia",
		"In winter the soil froze. As expected, all held As.":    "soil|As",
		"ALL is rare. BACTERIA IN ALL SOILS. Life In Soils":      "ALL|SOILS|Soils",
		"Non-Hodgkin lymphoma, non Hodgkin lymphoma, anti-IL-6":  "lymphoma|lymphoma",
		"swollen gums and red eyes, but swollen. Gums":           "swollen gums|red eyes",
		"type 3 diabetes, type II diabetes, type 2.5 diabetes":   "type II diabetes",
		"IL-8, IL-6, IL6, IL-62, CO₂ and CO":                     "IL-6|IL6|CO",
		"the sea, water, seawater, sea\nwater, sea\n\nwater":     "seawater|sea\nwater",
		"the rapist, at 1 pm, hepatitis a year on, hepatitis A":  "hepatitis A",
		"Ca(2+) and E coli on a toe nail, at follow up":          "Ca(2+)|E coli|toe nail|follow up",
		"two spotted mites, CD8- T cells, CD8+ T-cells":          "two spotted mites|CD8+ T-cells",
		"Crohn's disease and the soil's, not topsoil or soil-pH": "Crohn's disease|soil|soil",
	} {
		var got []string
		for _, m := range x.Find(text) {
			got = append(got, text[m.Start:m.End])
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestAcronyms(t *testing.T) {
	const text = `In the intensive care unit (ICU; n = 3), familial adenomatous polyposis (FAP) and attenuated FAP (AFAP) or CKD (chronic kidney disease)
		were rarer than myotonic dystrophy (DM) or ataxia-telangiectasia (A-T), with dendritic cells (DCs) high (Table) in the PDS gene (PDS) and MS (see below).`
	acronyms := FindAcronyms(text, []string{"myotonic dystrophy", "DM", "central nervous system", "CNS"})
	eachPair(`ICU patients = intensive care unit patients; AFAP = attenuated familial adenomatous polyposis; CKD = chronic kidney disease;
		DM = myotonic dystrophy; A-T = ataxia-telangiectasia; DC = dendritic cells; non-FAP = non-familial adenomatous polyposis;
		CNS = central nervous system; intensive care unit (ICU) = intensive care unit (); Table = Table; PDS = PDS; MS = MS`, func(mention, want string) {
		if got := acronyms.Expand(mention); got != want {
			t.Errorf("%q expands to %q, want %q", mention, got, want)
		}
	})
}

func FuzzWords(f *testing.F) {
	f.Add("a blood culture (BC) of é, BC (blood cells)", "BC")
	f.Add("((\xff) İ (İS) 1.2's non \u00ad\n", "İS")
	f.Add("'s-(-) type ia ß", "1,2-\ndiol")
	f.Fuzz(func(t *testing.T, text, mention string) {
		for _, d := range Definitions(text) {
			if text[d.LongStart:d.LongEnd] != d.Long {
				t.Fatalf("%+v", d)
			}
		}
		p := English.Parse(FindAcronyms(text, []string{mention}).Expand(mention))
		if len(p.Words) > 0 && p.Head >= len(p.Words) || slices.Contains(Roots(p.Stems()), "") {
			t.Fatalf("%+v", p)
		}
		for _, m := range NewLexicon(French, []string{mention}).Find(text) {
			if m.Start >= m.End || m.End > len(text) {
				t.Fatalf("%+v", m)
			}
		}
	})
}
