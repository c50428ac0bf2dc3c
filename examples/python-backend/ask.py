# python3 ask.py FILE QUESTION. Attache calls the model, runs its tools and keeps the messages.
import base64, json, os, sys, urllib.request

def call(path, body=None):
    headers = {"Authorization": "Bearer " + os.environ["SERVICE_KEY"], "Attache-User": "user-42"}
    data = None if body is None else json.dumps(body).encode()
    return urllib.request.urlopen(urllib.request.Request(os.environ["ATTACHE_URL"] + "/v1" + path, data, headers))

path, question = sys.argv[1:]
chat = "/conversations/" + json.load(call("/conversations", {"externalId": "chat-7"}))["id"]
with open(path, "rb") as source:  # The type "image" takes any file.
    item = {"type": "image", "name": os.path.basename(path), "data": base64.b64encode(source.read()).decode()}
file = json.load(call(chat + "/resources", {"items": [item]}))["items"][0]
while file["status"] == "pending":
    file = json.load(call(f"/attachments/{file['id']}?wait=60"))
if file["error"]:
    sys.exit(f"{path}: {file['error']}")
for line in call(chat + "/turns", {"text": question, "attachmentIds": [file["id"]]}):
    chunk = json.loads(line[6:]) if line.startswith(b"data: {") else {"type": None}
    if chunk["type"] == "text-delta":
        print(chunk["delta"], end="", flush=True)
    if chunk["type"] == "data-notice":
        print(chunk["data"]["text"], file=sys.stderr)
