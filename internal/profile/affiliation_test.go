package profile_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gleaner-project/gleaner/internal/profile"
)

// Each is the page of Mira Castell, below her name.
var affiliations = []struct{ about, body, want string }{
	{"no telling word", `<p>I am a research scientist at Quillon, where I work on Bayesian Optimisation. I did my PhD at Westmoor University.`, "Quillon"},
	{"no title", `<p>I work on speech synthesis at Tessel Audio. Before that I studied at Westmoor University.`, "Tessel Audio"},
	{"an at sign", `<p>ML Researcher @ Brightloom<p>Ex-Google. PhD from Westmoor University.`, "Brightloom"},
	{"a founder", `<p>I am the co-founder and CTO of Fernhill Bio. Previously I was a postdoc at Westmoor University.`, "Fernhill Bio"},
	{"a lower-case start", `<p>I am a senior researcher at eTrellis in Lisbon.`, "eTrellis"},
	{"a digit first", `<p>I am a research engineer at 4Tide Systems.`, "4Tide Systems"},
	{"a domain for a name", `<p>I am a research scientist at Lumen.ai, working on agents.`, "Lumen.ai"},
	{"an acronym", `<p>I am a postdoc at NIOT, hosted by Helen Marsh. I got my PhD from the University of Westmoor.`, "NIOT"},
	{"an acronym and a town", `<p>Assistant Professor<br>TU Nordheim<br>Room 4.12`, "TU Nordheim"},
	{"an acronym spelled out", `<p>I am a researcher at NITS (Northwick Institute for Tidal Studies).`, "NITS (Northwick Institute for Tidal Studies)"},
	{"a joint centre", `<p>I am a researcher at Calyx, a joint centre of Eastfield University and the Northwick Institute.`, "Calyx"},
	{"French particles", `<p>I am an associate professor at Université de Valmont-sur-Mer et des Pays de l'Aure.`, "Université de Valmont-sur-Mer et des Pays de l'Aure"},
	{"an apostrophe", `<p>I am a lecturer at Université Côte d'Opale.`, "Université Côte d'Opale"},
	{"a saint", `<p>I am a lecturer in history at St. Brendan's College Eastfield.`, "St. Brendan's College Eastfield"},
	{"an ampersand", `<p>I am an economist at Harlow & Finch.`, "Harlow & Finch"},
	{"commas in a name", `<p>I am a professor at the Northwick University of Science, Technology and Medicine.`, "Northwick University of Science, Technology and Medicine"},
	{"a name with on", `<p>I am a senior researcher at the Northwick Institute on Ageing.`, "Northwick Institute on Ageing"},
	{"a name with upon", `<p>I am a lecturer at the University of Eastfield upon Tyde.`, "University of Eastfield upon Tyde"},
	{"a name in quotes", `<p>I am an assistant professor at the University of Valmonte "Tor Alta".`, `University of Valmonte "Tor Alta"`},
	{"a dash", `<p>I am a PhD student at the University of Northwick – Eastfield.`, "University of Northwick – Eastfield"},
	{"a school that stands alone", `<p>I am an assistant professor at the Northwick School of Economics and Political Science. I received my PhD from Westmoor University.`, "Northwick School of Economics and Political Science"},
	{"a laboratory that stands alone", `<p>I am a staff scientist in the Physics Division at Cold Ridge National Laboratory. I received my PhD from Westmoor University.`, "Cold Ridge National Laboratory"},
	{"a centre that stands alone", `<p>I lead the Tides group at the Nordheim Centre for Ocean Research.<p>I studied at Westmoor University.`, "Nordheim Centre for Ocean Research"},
	{"two links", `<p>I am a postdoc at <a href=/a>Eastfield</a> <a href=/b>State University</a>.`, "Eastfield State University"},
	{"two lines", `<p>Professor<br>Northwick University of<br>Science and Technology<br>Room 3`, "Northwick University of Science and Technology"},
	{"an address", `<p>I study knots.<h2>Contact</h2><address>Mathematisches Institut<br>Universität Nordheim<br>Hafenstraße 3<br>12345 Nordheim</address>`, "Mathematisches Institut, Universität Nordheim"},
	{"a sidebar", `<aside><ul><li><a href=/u>Eastfield University</a><li><a href=/m>Email</a></ul></aside><p>I am a PhD student who studies knots.`, "Eastfield University"},
	{"a description", `<meta name=description content="Mira Castell is a researcher at Quillon Labs."><p>Notes on knots.`, "Quillon Labs"},
	{"a logo", `<img src=l.png alt="Eastfield University logo"><p>Associate Professor of Geology`, "Eastfield University"},
	{"JSON-LD", `<script type="application/ld+json">{"@type":"Person","name":"Mira Castell","worksFor":{"name":"Quillon"}}</script><p>Notes on knots.`, "Quillon"},
	{"a department before", `<p>I am a professor of Computer Science and Engineering at Eastfield University and a member of the Tide Lab.`, "Eastfield University"},
	{"a department after", `<p>I am a PhD student at Eastfield University's Department of Geology.`, "Eastfield University"},
	{"subjects in a department's name", `<p>I am a postdoc in the University of Eastfield's Department of Law & Policy Research.`, "University of Eastfield"},
	{"a group inside", `<p>I am a PhD student in the Visual Computing Lab (VCL), part of the Institute of Informatics at the University of Eastfield.`, "Institute of Informatics at the University of Eastfield"},
	{"an institute inside", `<p>I am a postdoc at the Institute for Logic, Language and Tides, University of Eastfield.`, "Institute for Logic, Language and Tides, University of Eastfield"},
	{"a team inside", `<p>I am a research scientist on the Perception team at Wayfarer. I received my PhD from Westmoor University, advised by Helen Marsh.`, "Wayfarer"},
	{"a post to come", `<p>I am a postdoc at Quillon Research. In the autumn I will join Eastfield University as an assistant professor.`, "Quillon Research"},
	{"a post to come, first", `<p>I am an incoming assistant professor at Eastfield University. Currently, I am a researcher at Quillon.`, "Quillon"},
	{"a former post, first", `<p>After ten years as a professor at Westmoor University, I am now chief scientist at Tessel.`, "Tessel"},
	{"a recent move", `<p>I recently joined Brightloom as a research scientist, after a PhD at Westmoor University.`, "Brightloom"},
	{"several posts", `<p>I am a professor at Eastfield University, a visiting researcher at Google and a fellow of the Northwick Institute.`, "Eastfield University"},
	{"a company, then a university", `<p>I am a principal researcher at Quillon and an adjunct professor at Eastfield University.`, "Quillon"},
	{"two bodies joined", `<p>I am a PhD student at Eastfield University and the Northwick Institute for Tidal Studies.`, "Eastfield University"},
	{"a card with a company", `<p>Research Scientist<br>Brightloom<br>Lisbon, Portugal<h2>Education</h2><p>Westmoor University`, "Brightloom"},
	{"a comma before a company", `<p>Staff Engineer, Tessel Audio<p>I like compilers.`, "Tessel Audio"},
	{"the third person", `<p>Mira Castell is with Northwick Tech, where she directs the Tide Lab. She holds a PhD from Westmoor University.`, "Northwick Tech"},
	{"a table of posts", `<h2>Positions</h2><ul><li>2012–2016: Postdoc, Westmoor University<li>2016–2021: Lecturer, Southgate University<li>2021–: Professor, Eastfield University</ul>`, "Eastfield University"},
	{"only a town", `<p>I am an independent researcher based in Lisbon, working on Machine Learning.`, ""},
	{"only the past", `<p>I study knots. I was a postdoc at Westmoor University until 2019.`, ""},
	{"only a venue", `<p>I am a PhD student.<h2>News</h2><p>Our paper was accepted at NeurIPS.<p>Talk at Westmoor University.`, ""},
}

func TestReadsAffiliationsHoweverStated(t *testing.T) {
	reader := open(t, profile.Config{})
	for _, c := range affiliations {
		if got := reader.Read(parse(t, pageOf("Mira Castell", c.body))).Affiliation; got != c.want {
			t.Errorf("%s: got %q, want %q", c.about, got, c.want)
		}
	}
}

func TestAnAffiliationIsInThePagesWords(t *testing.T) {
	reader := open(t, profile.Config{})
	words := rapid.SampledFrom(strings.Fields(`professor at the of and , ( ) " - 's University Institute Lab Department group École MIT Quillon California 2021 大学`))
	rapid.Check(t, func(rt *rapid.T) {
		text := "I am a researcher at " + strings.Join(rapid.SliceOfN(words, 1, 12).Draw(rt, "words"), " ")
		if got := reader.Read(parse(t, pageOf("Mira Castell", "<p>"+text))).Affiliation; !strings.Contains(text, got) {
			rt.Errorf("got %q", got)
		}
	})
}
