"""How plainly a command that stands among other words is meant for the host."""

from sleighbell.shared.phrases import Move
from sleighbell.shared.understanding.book import Certainty
from sleighbell.shared.understanding.clauses import (
    ends_clause,
    framed_from,
    is_own_wish,
    opens_clause,
)
from sleighbell.shared.understanding.english import words_called
from sleighbell.shared.understanding.moment import PLAYER
from sleighbell.shared.understanding.sentence import Phrase, Sentence

def signs(sentence, move, phrases):
    inside = {at for x in phrases for at in range(min(framed_from(sentence, x)), x.end)}
    padding = {at for f in ("filler","courtesy","exclamation") for a,b in sentence.spans_of(f) for at in range(a,b)}
    rest = [at for at in range(len(sentence)) if at not in inside and at not in padding]
    best = max(phrases, key=lambda x: (x.certainty or 0, x.end-x.start))
    words = {at for x in phrases for at in range(x.start, x.end)}
    return dict(
      words=min(len(words)-best.free_words,5),
      sure=best.certainty==2, likely=best.certainty==1,
      twice=len(phrases)>1,
      opens=opens_clause(sentence,best), ends=ends_clause(sentence,best.end),
      wish=any(is_own_wish(sentence,x) for x in phrases),
      polite=bool(sentence.spans_of("courtesy")),
      free=sentence.moment.cost(move)=="free",
      veto=any(not inside.issuperset(range(a,b)) for a,b in sentence.spans_of("veto")),
      you=any(sentence.words[a]=="you" for a in rest),
      name=any((sentence.words[a],) in sentence.entries(PLAYER) for a in rest),
      rest=min(len(rest),8), bare=best.is_bare, values=bool(move.values),
      q=sentence.text.rstrip().endswith("?") and sentence.moment.cost(move)!="free",
      unknown=min(4,sum(not sentence.moment.knows(sentence.words[a]) for a in rest)),
    )

LOG=[]
def plainness(sentence: Sentence, move: Move, phrases: list[Phrase]) -> Certainty:
    LOG.append(signs(sentence,move,phrases))
    return Certainty.ADDRESSED
