package tabular

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// WriteLaTeX writes a tabular environment that needs only the booktabs package.
// The title and note are comments, so that a paper can \input the file under its own caption.
func (t *Table) WriteLaTeX(w io.Writer) error {
	v := t.view()
	lines, layouts := v.lines(notation{latexFigure, `\textbf{`, "}", `\rlap{$^{*}$}`}), v.columns
	var b strings.Builder
	for _, comment := range []string{t.Title, t.Note} {
		if comment != "" {
			fmt.Fprintf(&b, "%% %s\n", oneLine(comment))
		}
	}
	sides := ""
	for _, l := range layouts {
		if l.right {
			sides += "r"
		} else {
			sides += "l"
		}
	}
	fmt.Fprintf(&b, "\\begin{tabular}{%s}\n\\toprule\n", sides)
	b.WriteString(latexSpans(v.spans()))
	for i, line := range lines {
		fmt.Fprintf(&b, "%s \\\\\n", strings.Join(line, " & "))
		if i == 0 {
			b.WriteString("\\midrule\n")
		}
	}
	b.WriteString("\\bottomrule\n")
	for _, note := range v.footnotes {
		fmt.Fprintf(&b, "\\multicolumn{%d}{l}{\\footnotesize $^{*}%s$} \\\\\n", len(layouts), note)
	}
	return t.write(w, b.String()+"\\end{tabular}\n")
}

// latexFigure is [EscapeLaTeX] with a true minus before a negative number.
func latexFigure(s string) string {
	if rest, negative := strings.CutPrefix(s, "-"); negative && isFigure(s) && !strings.HasPrefix(rest, "-") {
		return "$-$" + EscapeLaTeX(rest)
	}
	return EscapeLaTeX(s)
}

// latexSpans returns the upper row of headers, with a rule under each.
func latexSpans(spans []span) string {
	if spans == nil {
		return ""
	}
	headers, rules := make([]string, len(spans)), ""
	for i, s := range spans {
		if s.header != "" {
			headers[i] = fmt.Sprintf(`\multicolumn{%d}{c}{%s}`, s.width, EscapeLaTeX(s.header))
			rules += fmt.Sprintf(`\cmidrule(lr){%d-%d}`, s.from+1, s.from+s.width)
		}
	}
	return strings.Join(headers, " & ") + " \\\\\n" + rules + "\n"
}

// EscapeLaTeX returns ASCII source that typesets s under pdflatex with no
// package. Accented Latin letters, Greek letters, subscripts, superscripts and
// common symbols are spelt as commands; any other character prints as its code, like [U+4E2D].
func EscapeLaTeX(s string) string {
	var b strings.Builder
	runes := []rune(norm.NFC.String(oneLine(s)))
	for i := 0; i < len(runes); {
		r, end := runes[i], i+1
		for end < len(runes) && unicode.Is(unicode.Mn, runes[end]) {
			end++
		}
		b.WriteString(latexCluster(runes[i:end]))
		// Two of these in a row would merge into a dash, a quotation mark or a guillemet.
		if strings.ContainsRune("-',", r) && end < len(runes) && runes[end] == r {
			b.WriteString("{}")
		}
		i = end
	}
	return b.String()
}

// latexCluster spells a character with the combining marks that follow it.
func latexCluster(cluster []rune) string {
	if spelt, ok := latexSymbols[cluster[0]]; ok && len(cluster) == 1 {
		return spelt
	}
	parts := []rune(norm.NFD.String(string(cluster)))
	spelt := latexRune(parts[0])
	for _, mark := range parts[1:] {
		accent, ok := latexAccents[mark]
		if !ok || !unicode.In(parts[0], unicode.Latin, unicode.Greek) {
			return latexCodes(cluster)
		}
		if spelt == "i" && !strings.Contains("cdb", accent) {
			spelt = `\i`
		}
		spelt = `\` + accent + "{" + spelt + "}"
	}
	return spelt
}

func latexRune(r rune) string {
	if spelt, ok := latexSymbols[r]; ok {
		return spelt
	}
	if r < unicode.MaxASCII {
		return string(r)
	}
	if unicode.Is(unicode.Cf, r) {
		return ""
	}
	plain := norm.NFKD.String(string(r))
	switch {
	case plain == string(r):
		return latexCodes([]rune{r})
	case strings.ContainsRune("₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₒₓₕₖₗₘₙₚₛₜᵢᵣᵤᵥⱼᵦᵧ", r):
		return `\textsubscript{` + EscapeLaTeX(plain) + "}"
	case strings.ContainsRune("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ªº", r) || unicode.Is(unicode.Lm, r):
		return `\textsuperscript{` + EscapeLaTeX(plain) + "}"
	}
	return EscapeLaTeX(plain) // a ligature, a mathematical letter, a wide space
}

func latexCodes(runes []rune) string {
	var b strings.Builder
	for _, r := range runes {
		fmt.Fprintf(&b, "{[}%U{]}", r)
	}
	return b.String()
}

var latexAccents = map[rune]string{
	'\u0300': "`", '\u0301': "'", '\u0302': "^", '\u0303': "~", '\u0304': "=", '\u0306': "u", '\u0307': ".",
	'\u0308': `"`, '\u030a': "r", '\u030b': "H", '\u030c': "v", '\u0323': "d", '\u0327': "c", '\u0331': "b",
}

var latexSymbols = func() map[rune]string {
	symbols := map[rune]string{
		'#': `\#`, '$': `\$`, '%': `\%`, '&': `\&`, '_': `\_`, '{': `\{`, '}': `\}`, '"': `\texttt{\char34}`,
		// A row that starts with one of these would be read as an argument of the \\ before it.
		'[': "{[}", ']': "{]}", '*': "{*}",
		'\u00a0': "~", '‐': "-", '–': "{--}", '—': "{---}", '‘': "{`}", '’': "{'}", '“': "{``}", '”': "{''}",
		'′': `\ensuremath{'}`, '−': `\ensuremath{-}`, '⁄': "/", '«': `\ensuremath{\ll}`, '»': `\ensuremath{\gg}`,
	}
	for _, pair := range strings.Fields(`\textbackslash ~textasciitilde ^textasciicircum <textless >textgreater
		|textbar ` + "`" + `textasciigrave ßss æae ÆAE œoe ŒOE øo ØO łl ŁL ıi §S ¶P †dag ‡ddag …dots £pounds
		©textcopyright ®textregistered ™texttrademark °textdegree •textbullet €texteuro ‰textperthousand
		¡textexclamdown ¿textquestiondown`) {
		runes := []rune(pair)
		symbols[runes[0]] = `\` + string(runes[1:]) + "{}"
	}
	for _, pair := range strings.Fields(`αalpha βbeta γgamma δdelta εvarepsilon ϵepsilon ζzeta ηeta θtheta ιiota
		κkappa λlambda μmu νnu ξxi πpi ρrho ςvarsigma σsigma τtau υupsilon φvarphi ϕphi χchi ψpsi ωomega
		ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΥUpsilon ΦPhi ΨPsi ΩOmega
		±pm ×times ÷div ·cdot ≤leq ≥geq ≠neq ≈approx ∼sim ≡equiv ∞infty √surd ∈in ∉notin ⊂subset ⊆subseteq
		∪cup ∩cap ∅emptyset ∑Sigma ∂partial ∗ast ¬neg →rightarrow ←leftarrow ↔leftrightarrow ⇒Rightarrow
		↑uparrow ↓downarrow`) {
		runes := []rune(pair)
		symbols[runes[0]] = `\ensuremath{\` + string(runes[1:]) + "}"
	}
	// LaTeX has no command for the Greek letters that look like Latin ones.
	for i, r := range []rune("ΑΒΕΖΗΙΚΜΝΟΡΤΧο") {
		symbols[r] = "ABEZHIKMNOPTXo"[i : i+1]
	}
	return symbols
}()
