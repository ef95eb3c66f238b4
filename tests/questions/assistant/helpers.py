import json

DRUGS = b"""Drug,Class,Antidote,Adverse effect
Morphine,Opioid,Naloxone,Constipation
Fentanyl,Opioid,Naloxone,Rigidity
Diazepam,Benzodiazepine,Flumazenil,Sedation
Midazolam,Benzodiazepine,Flumazenil,Amnesia
Warfarin,Anticoagulant,Phytomenadione,Bleeding
Heparin,Anticoagulant,Protamine,Thrombocytopenia
Paracetamol,Analgesic,Acetylcysteine,Hepatotoxicity
Aspirin,Analgesic,Bicarbonate,Tinnitus
"""
ANTIDOTE = {"stem": "A patient has had too much {.}. What do you give?", "answer": "antidote"}
CAUSE = {"stem": "Which drug is likeliest to cause {adverse_effect}?", "answer": "."}
MISSPELT = {"stem": "Which class is {.} in?", "answer": "klass"}
MENDED = MISSPELT | {"answer": "class"}


def reply(**lists):
    return f"Certainly! Here it is {{as asked}}:\n```json\n{json.dumps(lists, indent=1)}\n```\nAnything [else]?"
