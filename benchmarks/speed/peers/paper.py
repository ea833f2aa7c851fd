"""The work of the paper's tracker at BERT-base size: an intent pass, then one pass a question.

Runs in its own environment: paper.py MODEL QUESTIONS_JSON. Each JSON line has a message and the
domains whose questions are asked. The heads are untrained, which changes no timing.
"""

import json
import sys
from pathlib import Path

import torch
import transformers

name, questions_file = sys.argv[1:]
questions = json.loads(Path(questions_file).read_bytes())
tokenizer = transformers.AutoTokenizer.from_pretrained(name)
intents = transformers.AutoModelForSequenceClassification.from_pretrained(name, num_labels=8)
reader = transformers.AutoModelForQuestionAnswering.from_pretrained(name)

with torch.inference_mode():
    for line in sys.stdin:
        turn = json.loads(line)
        intent = intents(**tokenizer(turn["message"], return_tensors="pt")).logits.argmax().item()
        spans = {}
        for domain in turn["domains"]:
            for slot, question in questions[domain][0].items():
                output = reader(**tokenizer(question, turn["message"], return_tensors="pt"))
                spans[slot] = [
                    output.start_logits.argmax().item(),
                    output.end_logits.argmax().item(),
                ]
        print(json.dumps({"intent": intent, "spans": spans}), flush=True)
