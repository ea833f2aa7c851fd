"""The stock retriever: sentence-transformers and a flat FAISS index, one query at a time.

Runs in its own environment: stock.py MODEL FAQ_JSON INDEX_FILE [PORT]. It answers JSON lines, or
Rasa's REST protocol if given a port. The index is built once and then read from its file.
"""

import json
import sys
from pathlib import Path

import faiss
import torch
from sentence_transformers import SentenceTransformer

name, faq, index_file, *port = sys.argv[1:]
model = SentenceTransformer(name, device="cpu", model_kwargs={"dtype": torch.float32})
model.max_seq_length = 256
entries = json.loads(Path(faq).read_bytes())
rows = [(entry, text) for entry in entries for text in (*entry["questions"], entry["answer"])]
if Path(index_file).exists():
    index = faiss.read_index(index_file)
else:
    vectors = model.encode([text for _, text in rows], normalize_embeddings=True)
    index = faiss.IndexFlatIP(vectors.shape[1])
    index.add(vectors)
    faiss.write_index(index, index_file)
faiss.omp_set_num_threads(1)


def answer(request: dict[str, str]) -> list[dict[str, str]]:
    _, found = index.search(model.encode([request["message"]], normalize_embeddings=True), 1)
    return [{"recipient_id": request["sender"], "text": rows[found[0][0]][0]["answer"]}]


if port:
    import fastapi
    import uvicorn

    torch.set_num_threads(1)  # requests already run side by side
    app = fastapi.FastAPI()
    app.post("/webhooks/rest/webhook")(answer)
    uvicorn.run(app, host="127.0.0.1", port=int(port[0]), log_level="warning")
else:
    for line in sys.stdin:
        print(json.dumps(answer(json.loads(line))), flush=True)
