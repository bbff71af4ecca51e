package documents

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/lib/internal/words"
)

var (
	// htmlAside lists the elements that hold no running text, and htmlFurniture the
	// roles, ids and classes with which pages mark what surrounds their content.
	htmlAside     = words.SetOf("head script style noscript template nav aside menu button select textarea svg math iframe object dialog")
	htmlFurniture = words.SetOf(`nav navigation navbar menu menubar sidebar breadcrumb breadcrumbs banner contentinfo complementary search
		cookie cookies cookie-banner toc footer site-header site-footer navbox mw-editsection reference skip-link sr-only`)
	htmlInline = words.SetOf("a abbr b bdi bdo big cite code data del dfn em font i ins kbd mark nobr q s samp small span strong sub sup time tt u var wbr")
)

// HTML returns the main text of a web page, without its menus, scripts, header and footer.
// The page's own declaration gives its encoding.
func HTML(name string, data []byte) (string, error) {
	decoded, err := charset.NewReader(bytes.NewReader(data), declaredType(data))
	if err != nil {
		return "", fault.Inputf("%s: %w", name, err)
	}
	page, err := html.Parse(decoded)
	if err != nil {
		return "", fault.Inputf("%s: this HTML cannot be read: %w", name, err)
	}
	for n := range page.Descendants() {
		if n.Type == html.ElementNode && (n.Data == "main" || attribute(n, "role") == "main") && strings.TrimSpace(textOf(n)) != "" {
			page = n
			break
		}
	}
	var p prose
	p.readChildren(page, false)
	return p.text(), nil
}

// declaredType says UTF-8 for a page that is valid as that, since the library looks only at its first kilobyte.
func declaredType(data []byte) string {
	if utf8.Valid(data) {
		return "text/html; charset=utf-8"
	}
	return "text/html"
}

func (p *prose) readChildren(parent *html.Node, inArticle bool) {
	for n := range parent.ChildNodes() {
		switch {
		case n.Type == html.TextNode:
			p.write(n.Data)
		case n.Type != html.ElementNode || isFurniture(n, inArticle):
		case n.Data == "br":
			p.write(" ")
		case htmlInline[n.Data]:
			p.readChildren(n, inArticle)
		default:
			p.end()
			p.readChildren(n, inArticle || n.Data == "article")
			p.end()
		}
	}
}

// isFurniture reports whether an element surrounds the content, or is hidden.
func isFurniture(n *html.Node, inArticle bool) bool {
	marks := strings.Fields(strings.ToLower(attribute(n, "role") + " " + attribute(n, "id") + " " + attribute(n, "class")))
	style := strings.ReplaceAll(attribute(n, "style"), " ", "")
	switch {
	case n.Data == "html" || n.Data == "body":
		return false
	case htmlAside[n.Data], n.Data == "footer", n.Data == "header" && !inArticle && n.Parent.Data != "main":
		return true
	case slices.ContainsFunc(marks, func(mark string) bool { return htmlFurniture[mark] }):
		return true
	case slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return a.Key == "hidden" }), strings.Contains(style, "display:none"):
		return true
	}
	// Word processors mark a page's header and footer so.
	return n.Data == "div" && slices.Contains([]string{"header", "footer"}, attribute(n, "title")) || isMenu(n)
}

// isMenu reports whether an element's own children are several links and little else.
func isMenu(n *html.Node) bool {
	links, linked, other := 0, 0, 0
	for child := range n.ChildNodes() {
		item := child
		if child.Data == "li" && child.FirstChild != nil && child.FirstChild == child.LastChild {
			item = child.FirstChild
		}
		switch {
		case item.Type == html.TextNode:
			other += len(strings.TrimSpace(item.Data))
		case item.Data == "a":
			links, linked = links+1, linked+len(textOf(item))
		case item.FirstChild != nil:
			return false
		}
	}
	return links >= 3 && 4*other < linked
}

func attribute(n *html.Node, key string) string {
	if at := slices.IndexFunc(n.Attr, func(a html.Attribute) bool { return a.Key == key }); at >= 0 {
		return n.Attr[at].Val
	}
	return ""
}

func textOf(n *html.Node) string {
	var text strings.Builder
	for d := range n.Descendants() {
		if d.Type == html.TextNode {
			text.WriteString(d.Data)
		}
	}
	return text.String()
}
