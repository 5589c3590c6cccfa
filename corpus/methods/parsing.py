"""Parse sentences with the spaCy pipeline."""

import gc
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, pairwise

import numpy as np
from spacy.attrs import DEP, HEAD, IDX, NORM, ORTH, SPACY
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import NumpyOps
from threadpoolctl import threadpool_limits

from corpus.methods import encoder
from corpus.methods.parses import Parse
from corpus.methods.pipeline import forget_pipeline, load_pipeline
from corpus.methods.words import normalise

BATCH_SENTENCES = 128
# spaCy remembers every word that it meets, and so does the shortcut. Starting afresh at this
# many keeps a worker's memory flat.
MAX_REMEMBERED_WORDS = 150_000


def parse_sentences(sentences: Sequence[str]) -> list[Parse]:
    """Parse each sentence on its own. None may be empty."""
    parses: list[Parse] = []
    # Workers already fill the cores, and threads only slow down matrices as small as these.
    with threadpool_limits(1):
        nlp = load_pipeline()
        for start in range(0, len(sentences), BATCH_SENTENCES):
            if len(nlp.vocab) > MAX_REMEMBERED_WORDS:
                _shortcut.cache_clear()
                forget_pipeline()
                del nlp
                gc.collect()
                nlp = load_pipeline()
            batch = sentences[start : start + BATCH_SENTENCES]
            shortcut = _shortcut(nlp)
            parses += shortcut.parse(batch) if shortcut else map(parse_of, nlp.pipe(batch))
    return parses


def parse_of(doc: Doc) -> Parse:
    """What any pipeline made of a text."""
    return Parse(
        doc.text,
        [token.idx for token in doc],
        [token.head.i for token in doc],
        [token.dep_ for token in doc],
        [token.tag_ for token in doc],
        [normalise(token.lemma_ or token.text) for token in doc],
    )


@cache
def _shortcut(nlp: Language) -> "Shortcut | None":
    return Shortcut(nlp) if encoder.is_supported(nlp) else None


class Shortcut:
    """Runs the components of a standard pipeline over arrays, and each word's lemma once."""

    def __init__(self, nlp: Language) -> None:
        self.nlp = nlp
        nlp.tokenizer.max_cache_size = MAX_REMEMBERED_WORDS
        self.components: dict = dict(nlp.pipeline)
        for name in ("tok2vec", "parser"):
            for layer in self.components[name].model.walk():
                layer.ops = NumpyOps(use_blis=False)
        self.encoder = encoder.Encoder(nlp)
        self.tag_names = np.array(self.components["tagger"].labels, object)
        self.tag_layer = self.components["tagger"].model.get_ref("softmax")
        labels = ("", *self.components["parser"].labels)
        self.dep_names = {nlp.vocab.strings[label]: label for label in labels}
        self.lemmas: dict[tuple[int, str], str] = {}

    def parse(self, sentences: Sequence[str]) -> Iterator[Parse]:
        docs = [self.nlp.tokenizer(sentence) for sentence in sentences]
        lengths = [len(doc) for doc in docs]
        spans = [slice(*span) for span in pairwise(accumulate(lengths, initial=0))]
        words = np.concatenate([doc.to_array([ORTH, NORM, SPACY]) for doc in docs])
        vectors = self.encoder.encode(words, lengths)

        scores = vectors @ self.tag_layer.get_param("W").T + self.tag_layer.get_param("b")
        tags = self.tag_names[scores.argmax(axis=1)].tolist()
        lemmas = self._lemmatise(words[:, 0].tolist(), tags)

        # The parser listens to the encoder through `tensor`.
        for doc, span in zip(docs, spans, strict=True):
            doc.tensor = vectors[span]
        parser = self.components["parser"]
        parser.set_annotations(docs, parser.predict(docs))
        arcs = np.concatenate([doc.to_array([IDX, HEAD, DEP]) for doc in docs])
        numbers = np.arange(len(arcs)) - np.repeat([span.start for span in spans], lengths)
        offsets = arcs[:, 0].tolist()
        heads = (arcs[:, 1].astype(np.int64) + numbers).tolist()
        deps = list(map(self.dep_names.__getitem__, arcs[:, 2].tolist()))

        for text, span in zip(sentences, spans, strict=True):
            yield Parse(text, offsets[span], heads[span], deps[span], tags[span], lemmas[span])

    def _lemmatise(self, orths: list[int], tags: list[str]) -> list[str]:
        keys = list(zip(orths, tags, strict=True))
        if new := [key for key in dict.fromkeys(keys) if key not in self.lemmas]:
            # Full stops keep the ruler's two-word patterns from matching chance neighbours.
            strings = self.nlp.vocab.strings
            doc = Doc(
                self.nlp.vocab,
                words=[word for orth, _ in new for word in (strings[orth], ".")],
                tags=[tag for _, own_tag in new for tag in (own_tag, ".")],
            )
            doc = self.components["lemmatizer"](self.components["attribute_ruler"](doc))
            for index, key in enumerate(new):
                self.lemmas[key] = normalise(doc[2 * index].lemma_)
        return list(map(self.lemmas.__getitem__, keys))
