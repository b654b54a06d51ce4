description: The requests for each path of a web server's log that had a status
parameters:
  status: {type: integer, minimum: 100, maximum: 599, default: 200}
program:
  jar: /data/apps/hits.jar
  arguments: ["{input}", "{output}", "{status}"]
  columns: ["path:string", "hits:integer"]
  deterministic: true
