"""The sentence for each action that the log has ever stored. It follows the actor's name.

A field names one of the entry's details, and `writing.py` says what may follow its colon. A clause
in square brackets is left out unless all its details have a value. Entries are kept for good, so an
action stays here when nothing records it any more, and a detail that is added goes in brackets.
"""

STUDY = {
    "Created the study": "created the study",
    "Set the dimension": "changed what the study measures {dimension:change}",
    "Set the language": "changed the study’s language {language:languages}",
    "Chose the path": "chose the study’s path[, with words from a {words_from}]"
    "[, rated by the {rated_by}]",
    "Edited the protocol": "edited the protocol: {changes:settings}[. Reason: “{reason}”]",
    "Amended the protocol": "amended the protocol: {changes:settings}[. Reason: “{reason}”]",
    "Opened screening": "opened screening",
    "Opened rating": "opened rating",
    "Opened review": "opened review",
    "Paused screening": "paused screening",
    "Paused rating": "paused rating",
    "Paused review": "paused review",
    "Archived the study": "archived the study",
    "Brought the study back": "brought the study back from the archive",
    "Started a job": "started the job “{title}”",
    "Cancelled a job": "cancelled the job “{title}”",
    "Resumed a job": "resumed the job “{title}”",
}
PEOPLE = {
    "Invited people": "invited {people:count person people} as {roles:list}",
    "Revoked an invitation": "revoked an invitation to join as {roles:list}",
    "Set roles": "[made {person:name} {roles:roles}]"
    "[removed {person:name} from the study{roles:unless}]",
    "Set a rater's group": "[put {person:name} in the group “{group}”]"
    "[took {person:name} out of their group{group:unless}]",
    "Set a rater's pay": "set {person:name} to rate {paid:either for without} pay",
    "Set their own pay": "set themself to rate {paid:either for without} pay",
    "Set the groups' places": "[kept places in each term for groups: {places:places}]"
    "[stopped keeping places for groups{places:unless}]",
    "Turned two-step sign-in on": "turned two-step sign-in on",
    "Turned two-step sign-in off": "turned two-step sign-in off",
    "Erased an identity": "erased the identity of {person}",
    "Renewed a private link": "gave {person:name} a new private link",
    "Reassigned work": "passed the open work of {person:name} to the other authors",
    "Gave up terms to see the scores": "gave up rating {terms:count term} to see the scores",
}
CORPUS = {
    "Removed an upload": "removed the upload “{name}”[, with {documents:count document}]",
    "Saved a concept": "saved the concept “{concept}” as {polarity}",
    "Removed a concept": "removed the concept “{concept}”",
    "Imported concepts": "imported {concepts:count concept}"
    "[, in place of the earlier list{replaced:if}]",
    "Added the central-banking concepts": "added {concepts:count concept} on central banking",
    "Restored the default concepts": "restored the default concepts",
}
TERMS = {
    "Applied a frequency cut": "cut the candidates at a count of {min_count:number}, which keeps "
    "{words:count term}[, rare concepts included{with_rare_concepts:if}]",
    "Sent words to screening": "sent {added:count word} to screening",
    "Sent pairs to rating": "sent {added:count pair} to rating",
    "Sent words to a new round of rating": "sent {words:count word} to be rated again",
    "Imported a word list": "imported “{name}”, which added {added:count word}"
    "[ to be rated without screening{screened:if}]",
    "Changed a phrase": "changed the phrase of “{term}” to “{phrase}”"
    "[, a made phrase{made:if}][, and sent the term to be rated again{rated_again:if}]",
    "Undid a change of phrase": "undid a change to the phrase of “{term}”",
    "Kept a reported phrase": "kept the phrase of “{term}”, which had been reported",
    "Sent a term to be rated again": "sent “{term}” to be rated again",
    "Changed a term’s forms": "changed the forms of “{term}”"
    "[, adding {added:quoted}][, removing {removed:quoted}]",
    "Struck out a term": "struck out “{term}”[. Reason: “{reason}”]",
    "Corrected why a term is struck out": "changed why “{term}” is struck out to “{reason}”",
    "Brought back a term": "brought back “{term}”, which had been struck out",
    "Opened a sentence round": "opened sentence round {round}, with {sentences:count sentence} "
    "at {rate:money} a rating",
    "Opened a sentence round again": "opened sentence round {round} again",
    "Ended a sentence round": "ended sentence round {round}",
}
RATERS = {
    "Published a consent form": "published version {version} of the consent form",
    "Added a check": "added “{phrase}” to the {kind} items",
    "Retired a check": "retired “{phrase}” from the {kind} items",
    "Added the starter checks": "added {checks:count starter_check}",
    "Saved a crowd link": "saved the crowd link “{name}” as {open:either open closed}",
    "Described the panel": "described the panel of {people:count person people}",
    "Excluded an annotator": "excluded {person:name}[, with {ratings:count rating}]"
    "[. Reason: “{reason}”]",
    "Reinstated an annotator": "reinstated {person:name}[, with {ratings:count rating}]"
    "[. Reason: “{reason}”]",
    "Set an annotator's limits": "set the limits of {person:name}: "
    "{paused:either paused not_paused}[, and at most {quota:count rating}]",
    "Added a model": "added the model {person:name}",
    "Renamed a model": "renamed the model that is now {person:name}",
    "Declared a rater a model": "declared {person:name} a model[, with {ratings:count rating}]",
    "Declared a rater a person": "declared {person:name} a person[, with {ratings:count rating}]",
    "Stored a model's ratings": "stored {ratings:count rating} by the model {person:name}",
    "Imported ratings": "imported the ratings of {raters:count rater}[ from “{file}”]: "
    "{counted:number} counted[, {surplus:number} kept as surplus]"
    "[, {by_models:number} by models][, {known:number} imported before]",
    "Put a vendor's raters in a group": "put {raters:count rater} from a vendor in the group "
    "“{group}”",
    "Took back a vendor's file": "took back “{file}”, which set aside {ratings:count rating} of "
    "{terms:count term}[. Other files hold {kept:number} more]",
}
PAY = {
    "Entered pay: bonus": "gave {person:name} a bonus of {amount:money}",
    "Entered pay: adjustment": "adjusted the pay of {person:name} by {amount:money}",
    "Made a payout batch": "made payout batch {number}, of {total:money}"
    "[, with {their_own:money} for themself]",
    "Reconciled with Prolific's export": "updated {visits:count visit} from Prolific’s export",
    "Recorded what a platform paid": "recorded that the platform paid {person:name} {amount:money}",
}
LEXICONS = {
    "Made a release": "made release {version}, with {terms:count term}",
    "Made a release public": "made release {version} public",
    "Withdrew a release": "withdrew release {version}, with the notice “{notice}”",
    "Edited a withdrawal's notice": "changed the notice on release {version} to “{notice}”",
    "Started a new round": "started a round that extends release {extends} by {words:count word}"
    "[, and sent {rated_again:count term} to be rated again]",
    "Added a lexicon": "added the lexicon “{name}”, with {terms:count term}",
    "Removed a lexicon": "removed the lexicon “{name}”",
    "Deleted a lexicon": "deleted the lexicon “{name}”",
}
ANALYSES = {
    "Added a series": "added the series “{name}”[ ({origin})]",
    "Said what a series holds": "marked the values of “{name}” as {holds}",
    "Removed a series": "removed the series “{name}”",
    "Uploaded labelled texts": "uploaded “{name}”, with {texts:count labelled_text}",
    "Made labelled texts": "made “{name}”, with {texts:count labelled_sentence}",
    "Removed labelled texts": "removed the labelled texts “{name}”",
    "Uploaded predictions": "uploaded the predictions “{name}” for “{of}”",
    "Removed predictions": "removed the predictions “{name}”",
    "Changed the word lists": "made version {version} of the aspect vocabulary. {change}",
    "Declined a suggested word": "declined the suggestion of “{word}” for the list “{list}”",
    "Deleted a version of the aspect vocabulary": "deleted version {version} of the aspect "
    "vocabulary",
    "Edited topics": "edited {topics:count topic} of result {analysis}",
    "Pruned a dictionary": "pruned the dictionary of result {analysis} to {kept:count word}",
    "Labelled charts": "changed the labels on the charts of “{of}”",
    "Renamed a result": "renamed the result “{was}” to “{now}”",
    "Deleted a result": "deleted the result “{title}”",
    "Saved a standing index": "saved the standing index “{name}”",
    "Renamed a standing index": "renamed the standing index “{before}” to “{name}”",
    "Changed a standing index": "changed the settings of the standing index “{name}”",
    "Deleted a standing index": "deleted the standing index “{name}”",
    "Shared a standing index": "shared the standing index “{name}” by a link",
    "Changed what a shared index shows": "changed what the link to “{name}” shows",
    "Revoked the link to a standing index": "revoked the link to the standing index “{name}”",
}
SENTENCES = STUDY | PEOPLE | CORPUS | TERMS | RATERS | PAY | LEXICONS | ANALYSES
ABOUT_ONESELF = {
    "Set roles": "[became {roles:roles}][left the study{roles:unless}]",
    "Set a rater's group": "[joined the group “{group}”][left their group{group:unless}]",
    "Set a rater's pay": "began to rate {paid:either for without} pay",
    "Erased an identity": "withdrew, and erased their identity",
}
