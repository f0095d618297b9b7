// Package stopword knows the function words of English.
package stopword

import "strings"

var english = setOf(`
	a an the this that these those each every either neither some any no all both half several such
	another other others same own much many more most few fewer less least enough

	i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his himself
	she her hers herself it its itself they them their theirs themselves one ones
	who whom whose which what whoever whichever whatever
	someone something somebody anyone anything anybody everyone everything everybody nobody nothing none

	about above across after against along among amongst around as at before behind below beneath beside besides
	between beyond by despite down during except for from in including inside into like near of off on onto out
	outside over past per since through throughout till to toward towards under unlike until up upon via with
	within without

	and but or nor so yet although though because if unless whether while whilst whereas than
	when whenever where wherever why how

	am is are was were be been being have has had having do does did doing done
	can cannot could may might must shall should will would ought

	not also again almost already always ever never often sometimes usually still just only even else
	here there now then once soon later too very quite rather well however therefore thus hence instead
	otherwise moreover furthermore indeed perhaps together

	i'm i've i'd i'll we're we've we'd we'll you're you've you'd you'll he's she's it's they're they've they'll
	that's there's here's what's let's isn't aren't wasn't weren't hasn't haven't hadn't don't doesn't didn't
	can't couldn't won't wouldn't shouldn't`)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
		set[strings.ReplaceAll(word, "'", "’")] = true
	}
	return set
}

// Is reports whether a word, in any case, is a stop word.
func Is(word string) bool { return english[strings.ToLower(word)] }
