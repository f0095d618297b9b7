package synthetic

// Choices are separated by ¦, and writer.fill replaces the $-words.
const (
	publicationHeadings = "Publications¦Publications¦Selected Publications¦Papers¦Recent papers¦Preprints¦Research¦Journal Articles¦" +
		"Working Papers¦Conference papers¦Publications and preprints¦Selected Work¦PUBLICATIONS¦Book chapters¦Publications and Talks¦Workshop papers and posters¦Technical Reports"
	readingHeadings = "References¦Readings¦Textbooks¦Recommended reading¦Further reading¦Course materials¦Recommended books"
	subheadings     = "Journals¦Conferences¦Workshop papers¦Preprints¦Under review¦Peer-reviewed¦Other¦Theory¦Applications¦Earlier"
	listNotes       = `* denotes equal contribution¦See also my <a href="/s">Google Scholar</a> profile.¦(Authors are in alphabetical order)¦` +
		`A full list is on <a href="/d">DBLP</a>.¦† corresponding author, * equal contribution`
	details = ", $year¦, $year¦ $year¦ ($year)¦, $n($n), $year¦, vol. $n, pp. 1$n–2$n, $year¦ $n ($year), no. $n, 1$n-2$n¦, $month $year¦" +
		", $year, to appear¦, $n:1$n–2$n, $year. doi:10.1000/x$year.$n¦ ($tag $year)"
	statuses = "Preprint, $year¦Submitted¦Under review¦arXiv preprint arXiv:2101.0$n1, $year¦To appear in $venue¦Manuscript, $year¦" +
		"Accepted at $tag $year¦Forthcoming, $venue¦Technical report, $place, $year¦Revise and resubmit, $venue¦[Submitted to $venue]¦" +
		"(to appear in $venue)¦bioRxiv¦arXiv, $year¦Published in $venue"
	theses  = "PhD thesis, $place, $year¦Master's thesis, $place, $month $year¦Ph.D. Dissertation, $place, $year¦Bachelor thesis, $year¦PhD Thesis"
	remarks = "Oral¦Spotlight¦Best Paper Award¦Oral presentation, top $n%¦Acceptance rate: $n%¦CCF A¦Impact factor: 3.$n¦" +
		"Distinguished Paper¦* equal contribution¦Highlight¦Best Student Paper Honorable Mention¦Cited by $n¦Invited to the special issue¦" +
		"Rank A*¦CORE Rank A¦SCI Q1¦Q1¦New!¦Extended version of $tag $year¦Invited paper¦Equal contribution by the first two authors"
	linkLabels = "pdf¦PDF¦pdf¦code¦Code¦arXiv¦Paper¦slides¦BibTeX¦bib¦DOI¦project page¦video¦Abstract¦Journal¦Conference version¦" +
		"Poster¦Talk¦Website¦Cite¦$tag¦Online appendix¦preprint¦Checkpoints¦Click here for the slides¦Thread¦arXiv:2203.0$n$n"
	months = "January¦Feb.¦March¦Apr¦May¦June¦July¦Aug.¦September¦Oct¦November¦Dec."
	places = "University of Northfield¦Lakeside Institute of Technology¦Example State University¦Université de Valmont¦TU Neustadt"

	proseSentences = "We study $subject.¦In this paper, we propose a new approach to $subject, and show that it is faster.¦" +
		"Our results suggest that $subject can be improved.¦This work is about $subject.¦A simple method for $subject that scales well.¦" +
		"An open benchmark for $subject, covering many tasks.¦Recent years have seen much interest in $subject."
)

// otherSections are the lists that are not of publications. Those with venues may be written like one.
var otherSections = []struct{ headings, items, venues string }{
	{
		"Talks¦Invited Talks¦Presentations¦Conference presentations¦Selected talks¦Seminars¦Talks and posters",
		"<i>$title</i>, $place, $month $year¦$month $year: “$title”, $venue¦$title<br>Seminar, $place, $year",
		"Seminar, $place, $month $year¦$venue, $month $year¦Invited talk at $venue, $year¦Colloquium, $place, $year",
	},
	{
		"Theses¦Thesis¦Dissertation¦PhD Thesis¦Supervised theses¦Students",
		"$name, “$title”, PhD thesis, $year¦$name (MSc $year). Thesis: $title¦<b>$title</b><br>Ph.D. Dissertation, $place, $year",
		theses,
	},
	{
		"Patents¦Patents¦Granted patents",
		"$owner, $name. $title. US Patent 9,1$n,2$n, $year¦$title (patent pending)",
		"US Patent 10,1$n,2$n, $year¦Patent application EP$year$n¦U.S. Patent No. 8,$n1,$n2, granted $month $year",
	},
	{
		"News¦Recent News¦Updates¦What's new",
		"$month $year: Our paper “$title” was accepted to $venue!¦[$year.$n] <a href=/p>$title</a> is accepted by $tag $year.¦" +
			"$month $year: Two papers accepted at $tag $year.¦$month $year – New preprint with $name: <a href=/p>$title</a>¦" +
			"Paper titled “$title” accepted for publication in $venue, $month $year",
		"accepted in $venue, $month $year¦has been accepted to $venue!¦will appear in $venue, $year",
	},
	{"Program¦Schedule¦Important dates¦Speakers", "$n:30 $name: $title¦$n:00–$n:45 <b>$title</b><br>$name ($place)¦$month $n, $year<br>Paper submission deadline", ""},
	{"Research interests¦Interests¦About me", "$title [$tag'$n, $tag'$n]¦$title ($tag $year; $tag $year; $tag $year)¦$title", ""},
	{"Teaching¦Courses", "$tag 1$n: $title, Fall $year¦<b>$title</b><br>Teaching assistant to $name, $place, Spring $year", ""},
	{"Service¦Professional Activities¦Reviewing¦Editorial roles", "Reviewer, $venue¦Co-Chair, $venue, $year¦<b>Guest Editor</b><br><i>$venue, $year</i>¦Program committee: $tag $year, $venue¦$venue, $year", ""},
	{"Awards¦Honors and Awards", "Best Paper Award, $venue, $year¦Doctoral Fellowship, $place, $year", ""},
	{"Grants¦Funding¦Projects¦Research Projects", "Co-PI, “$title,” $tag, Funding: $n0,000, $place, $month $year–$year¦<b>$title</b><br>PI: $owner, with $name<br>Funded by $tag, $year–$year¦$title, $tag grant $n$year, $year", ""},
	{"Education¦Experience", "Ph.D., $place, $year<br>Thesis: <i>$title</i><br>Advisor: $name¦Research intern, $place, with $name, $year", ""},
}
