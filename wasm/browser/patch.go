//go:build js

package browser

import (
	"slices"
	"strings"
	"syscall/js"

	"github.com/vugu/vugu"
	vugujs "github.com/vugu/vugu/js"
)

// Vugu builds a tree of nodes; this file brings the DOM into line with it. It compares the tree with the
// one before, in Go, and touches only what differs. So focus, typed text, open details and canvases
// survive a render, and an unchanged page costs no call into JavaScript.

// A node is a piece of the DOM, and the Vugu node that it last showed.
type node struct {
	element  js.Value
	shown    *vugu.VGNode
	children []*node
	id       int  // its key in listening, if it has handlers
	touched  bool // whether the user may have changed its state since the last render
}

// patching is whether a render is under way. Removing a focused field fires events that nobody wants.
var patching bool

func (n *node) render(built *vugu.BuildResults) {
	patching = true
	keepingFocus(func() { n.patchChildren(built, flatten(nil, built, built.Out.Out[0])) })
	patching = false
	for len(mounted) > 0 {
		next := mounted[0]
		mounted = mounted[1:]
		next()
	}
}

// mounted holds the vg-js-create, vg-js-populate and Focus calls that wait for the render to end.
var mounted []func()

// flatten appends the nodes that v stands for, looking through components and templates.
func flatten(into []*vugu.VGNode, built *vugu.BuildResults, v *vugu.VGNode) []*vugu.VGNode {
	switch {
	case v.IsComponent():
		return flatten(into, built, built.ResultFor(v.Component).Out[0])
	case v.IsTemplate():
		return flattenChildren(into, built, v)
	case v.Type == vugu.CommentNode:
		return into
	case v.Type == vugu.TextNode && strings.HasPrefix(v.Data, "\n") && strings.TrimSpace(v.Data) == "":
		return into // a template's indentation
	}
	return append(into, v)
}

func flattenChildren(into []*vugu.VGNode, built *vugu.BuildResults, parent *vugu.VGNode) []*vugu.VGNode {
	for child := parent.FirstChild; child != nil; child = child.NextSibling {
		into = flatten(into, built, child)
	}
	return into
}

// alike reports whether one piece of the DOM can show b in place of a: they agree in tag, id, type,
// data-key and first class.
func alike(a, b *vugu.VGNode) bool {
	if a.Type != b.Type || a.Type == vugu.TextNode {
		return a.Type == b.Type
	}
	if a.Data != b.Data || (a.InnerHTML == nil) != (b.InnerHTML == nil) {
		return false
	}
	for _, name := range [...]string{"class", "id", "type", "data-key"} {
		x, _ := attribute(a, name)
		y, _ := attribute(b, name)
		if name == "class" {
			x, _, _ = strings.Cut(x, " ")
			y, _, _ = strings.Cut(y, " ")
		}
		if x != y {
			return false
		}
	}
	return true
}

func (n *node) patchChildren(built *vugu.BuildResults, wanted []*vugu.VGNode) {
	old, children := n.children, make([]*node, len(wanted))

	// Match the two ends first, so that a change in the middle leaves its neighbours alone.
	head, oldEnd, end := 0, len(old), len(wanted)
	for ; head < oldEnd && head < end && alike(old[head].shown, wanted[head]); head++ {
		children[head] = old[head]
	}
	for ; head < oldEnd && head < end && alike(old[oldEnd-1].shown, wanted[end-1]); oldEnd, end = oldEnd-1, end-1 {
		children[end-1] = old[oldEnd-1]
	}
	spare := old[head:oldEnd]
	for i := head; i < end; i++ {
		if k := slices.IndexFunc(spare, func(c *node) bool { return alike(c.shown, wanted[i]) }); k >= 0 {
			remove(spare[:k])
			children[i], spare = spare[k], spare[k+1:]
		}
	}
	remove(spare)

	next := js.Null()
	for i := len(wanted) - 1; i >= 0; i-- {
		if children[i] == nil {
			children[i] = create(wanted[i])
			n.element.Call("insertBefore", children[i].element, next)
		}
		next = children[i].element
	}
	n.children = children
	for i, child := range children {
		child.patch(built, wanted[i])
	}
}

// blank stands for what a new element showed before.
var blank = &vugu.VGNode{}

func create(v *vugu.VGNode) *node {
	switch {
	case v.Type == vugu.TextNode:
		return &node{element: document.Call("createTextNode", v.Data), shown: v}
	case v.Namespace == "svg":
		return &node{element: document.Call("createElementNS", "http://www.w3.org/2000/svg", v.Data), shown: blank}
	}
	return &node{element: document.Call("createElement", v.Data), shown: blank}
}

func remove(nodes []*node) {
	for _, n := range nodes {
		n.forget()
		n.element.Call("remove")
	}
}

func (n *node) forget() {
	delete(listening, n.id)
	for _, child := range n.children {
		child.forget()
	}
	if n.shown.Data == "dialog" && n.shown.Type == vugu.ElementNode {
		n.element.Call("close") // which gives the focus back
	}
}

func (n *node) patch(built *vugu.BuildResults, v *vugu.VGNode) {
	before := n.shown
	n.shown = v
	if v.Type == vugu.TextNode {
		if v.Data != before.Data {
			n.element.Set("data", v.Data)
		}
		return
	}
	n.patchAttributes(before, v)
	n.patchListeners(before, v)
	if v.InnerHTML == nil {
		n.patchChildren(built, flattenChildren(nil, built, v))
	} else if before.InnerHTML == nil || *before.InnerHTML != *v.InnerHTML {
		n.element.Set("innerHTML", *v.InnerHTML)
	}
	n.patchState(before, v)

	if v.JSCreateHandler != nil && before == blank {
		mounted = append(mounted, func() { v.JSCreateHandler.JSValueHandle(vugujs.Value(n.element)) })
	}
	if v.JSPopulateHandler != nil {
		mounted = append(mounted, func() { v.JSPopulateHandler.JSValueHandle(vugujs.Value(n.element)) })
	}
}

func attribute(v *vugu.VGNode, name string) (value string, present bool) {
	for i := range v.Attr {
		if v.Attr[i].Key == name {
			return v.Attr[i].Val, true
		}
	}
	return "", false
}

func (n *node) patchAttributes(before, v *vugu.VGNode) {
	for _, a := range v.Attr {
		switch old, had := attribute(before, a.Key); {
		case had && old == a.Val, isField(v) && (a.Key == "value" || a.Key == "checked"):
		case a.Key == "style": // the content security policy allows the property, but not the attribute
			n.element.Get("style").Set("cssText", a.Val)
		default:
			n.element.Call("setAttribute", a.Key, a.Val)
		}
	}
	for _, a := range before.Attr {
		if _, kept := attribute(v, a.Key); !kept {
			n.element.Call("removeAttribute", a.Key)
		}
	}
}
