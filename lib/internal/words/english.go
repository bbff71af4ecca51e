package words

import "strings"

// englishFunctionWords are also the stop words of CONTES, so a change here changes the
// paper's results. Of the single letters only "a" and the possessive "s" are among
// them, since the others name things: T cell, vitamin D.
var englishFunctionWords = SetOf(`
	a an the this that these those each every either neither some any all both few more most other such no nor not
	s me my we us our ours you your yours he him his she her hers it its they them their theirs
	myself yourself himself herself itself ourselves themselves who whom whose which what
	am is are was were be been being have has had having do does did doing
	can could may might must shall should will would
	about above after against among at before below between by down during for from in into of off on onto out over
	through to under until up upon with within
	and but or if because as while than so then when where why how whether
	again also further here there just now once only own same too very`)

func englishSingular(word string) string {
	switch {
	case len(word) < 4 || !strings.HasSuffix(word, "s") || HasAnySuffix(word, "ss", "us", "is", "'s"):
		return word
	case len(word) > 4 && strings.HasSuffix(word, "ies"):
		return word[:len(word)-3] + "y"
	case HasAnySuffix(word, "sses", "xes", "ches", "shes", "viruses"):
		return word[:len(word)-2]
	}
	return word[:len(word)-1]
}

// englishIrregular holds the words whose singular no ending gives.
var englishIrregular = tableOf(`
	men:man people:person mice:mouse lice:louse geese:goose oxen:ox teeth:tooth feet:foot
	calves:calf halves:half leaves:leaf loaves:loaf wolves:wolf hooves:hoof shelves:shelf knives:knife
	media:medium sera:serum ova:ovum septa:septum strata:stratum spectra:spectrum atria:atrium cilia:cilium
	flagella:flagellum inocula:inoculum sputa:sputum genera:genus corpora:corpus stomata:stoma testes:testis
	criteria:criterion phenomena:phenomenon ganglia:ganglion mitochondria:mitochondrion taxa:taxon
	fungi:fungus nuclei:nucleus foci:focus loci:locus radii:radius bronchi:bronchus villi:villus alveoli:alveolus
	emboli:embolus thrombi:thrombus nevi:nevus naevi:naevus cacti:cactus uteri:uterus
	indices:index matrices:matrix vertices:vertex cortices:cortex appendices:appendix varices:varix helices:helix
	gases:gas lenses:lens biases:bias buses:bus sinuses:sinus fetuses:fetus foetuses:foetus statuses:status crises:crisis
	aches:ache niches:niche caches:cache calories:calorie cookies:cookie movies:movie prairies:prairie
	lens:lens bias:bias atlas:atlas pancreas:pancreas news:news series:series rabies:rabies caries:caries scabies:scabies
	diabetes:diabetes herpes:herpes ascites:ascites measles:measles mumps:mumps feces:feces faeces:faeces`)

// englishEndings are the irregular endings of plurals, which apply after at least
// shortestBase letters. The first that fits applies.
var englishEndings = []struct {
	plural, singular string
	shortestBase     int
}{
	{"children", "child", 0}, {"women", "woman", 0}, {"species", "species", 0}, {"headaches", "headache", 0},
	{"bacteria", "bacterium", 0}, {"thelia", "thelium", 3}, {"cocci", "coccus", 0}, {"bacilli", "bacillus", 0}, {"uli", "ulus", 4},
	{"ae", "a", 3}, {"shoes", "shoe", 0}, {"toes", "to", 4}, {"goes", "go", 3},
	{"poses", "pose", 0}, {"oses", "osis", 4}, {"lyses", "lysis", 3}, {"stases", "stasis", 2}, {"theses", "thesis", 0},
}

// americanParts respells the parts of words that British English writes otherwise.
// It turns "iz" into "is" and not the reverse, since that needs no list of exceptions.
//
//nolint:misspell // These are the spellings to fold.
var americanParts = strings.NewReplacer(pairsOf(`
	iz:is yz:ys sulph:sulf leuco:leuko aluminium:aluminum grey:gray plough:plow draught:draft ageing:aging
	mould:mold moult:molt yoghurt:yogurt yoghourt:yogurt mollusc:mollusk artefact:artifact sceptic:skeptic
	defence:defense offence:offense licence:license judgement:judgment programme:program logue:log jewellery:jewelry
	arbour:arbor armour:armor aviour:avior avour:avor colour:color honour:honor labour:labor neighbour:neighbor
	odour:odor parlour:parlor igour:igor umour:umor vapour:vapor
	centred:centered centre:center fibre:fiber litre:liter metre:meter theatre:theater goitre:goiter titre:titer
	calibre:caliber lustre:luster ochre:ocher manoeuvre:maneuver
	signall:signal modell:model labell:label travell:travel fuell:fuel channell:channel tunnell:tunnel
	counsell:counsel levell:level cancell:cancel woollen:woolen enroll:enrol fulfill:fulfil`)...)

// americanWords are the words that are respelled only when they stand alone.
var americanWords = tableOf("haem:heme tyre:tire disc:disk kerb:curb cheque:check aeroplane:airplane")

func englishSpelling(word string) string {
	if american, ok := americanWords[word]; ok {
		return american
	}
	if len(word) < shortWord {
		return word
	}
	return americanParts.Replace(word)
}

// numerals are the numbers that are written in letters. V and X are left to [romanNumeral].
var numerals = tableOf(`
	i:1 ii:2 iii:3 iv:4 vi:6 vii:7 viii:8 ix:9 xi:11 xii:12 xiii:13 xiv:14 xv:15 xvi:16 xvii:17 xviii:18 xix:19
	one:1 two:2 three:3 four:4 five:5 six:6 seven:7 eight:8 nine:9 ten:10
	first:1 second:2 third:3 fourth:4 fifth:5 sixth:6 seventh:7 eighth:8 ninth:9 tenth:10`)

// numbered are the nouns after which V and X are numbers, as they are not in "fragile X".
var numbered = SetOf("type subtype class classe stage stade grade phase factor facteur complex")

// greek gives the names of the Greek letters. The micro sign is written for mu, and the German ß for beta.
var greek = tableOf(`α:alpha β:beta γ:gamma δ:delta ε:epsilon ζ:zeta η:eta θ:theta ι:iota κ:kappa λ:lambda μ:mu
	ν:nu ξ:xi ο:omicron π:pi ρ:rho σ:sigma ς:sigma τ:tau υ:upsilon φ:phi χ:chi ψ:psi ω:omega µ:mu ß:beta`)
