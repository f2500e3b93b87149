openapi: 3.1.0
info:
  title: Inktrace
  version: 0.2.0
  description: >-
    Shows which sentences a language model probably wrote: evidence, never proof. The backend answers only
    when Host is 127.0.0.1 or localhost, and Origin is absent or an extension's. Later releases may add fields.
  license: { name: Apache-2.0, identifier: Apache-2.0 }
servers:
  - url: http://127.0.0.1:7873

paths:
  /v1/status:
    get:
      operationId: status
      summary: Whether the backend is ready, what it runs on, and its limits. Answers at once.
      responses:
        "200":
          description: The status.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Status" }
        "403": { $ref: "#/components/responses/Refused" }

  /v1/check:
    post:
      operationId: check
      summary: Judges a text. Closing the connection cancels the work.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/CheckBody" }
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Result" }
            application/x-ndjson:
              schema:
                description: One of these a line. Progress comes first; the last line is the result or an error.
                oneOf:
                  - $ref: "#/components/schemas/ProgressLine"
                  - $ref: "#/components/schemas/Result"
                  - $ref: "#/components/schemas/Error"
        "400": { $ref: "#/components/responses/Refused" }
        "403": { $ref: "#/components/responses/Refused" }
        "413": { $ref: "#/components/responses/Refused" }
        "415": { $ref: "#/components/responses/Refused" }
        "429": { $ref: "#/components/responses/Busy" }
        "499": { $ref: "#/components/responses/Failed" }
        "500": { $ref: "#/components/responses/Failed" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /v1/read:
    post:
      operationId: read
      summary: Gives the text of a file, or of each file in a zip.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/ReadBody" }
      responses:
        "200":
          description: Each document has its text or its own error.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Documents" }
        "400": { $ref: "#/components/responses/Refused" }
        "403": { $ref: "#/components/responses/Refused" }
        "413": { $ref: "#/components/responses/Refused" }
        "415": { $ref: "#/components/responses/Refused" }
        "429": { $ref: "#/components/responses/Busy" }
        "500": { $ref: "#/components/responses/Failed" }

components:
  responses:
    Refused:
      description: The request cannot be served as it is.
      content: &error
        application/json:
          schema: { $ref: "#/components/schemas/Error" }
    Failed:
      description: The work was cancelled, or hit a fault.
      content: *error
    Busy:
      description: Every place in the queue is taken.
      headers:
        Retry-After: { required: true, description: Seconds., schema: { type: integer } }
      content: *error
    Unavailable:
      description: The models are loading, failed to load, or ran out of memory.
      headers:
        Retry-After: { description: "Seconds; sent while they are loading.", schema: { type: integer } }
      content: *error

  schemas:
    Strictness: { enum: [careful, standard, sensitive] }
    Offset: { type: integer, minimum: 0, description: In code points of the text exactly as sent. }
    Span:
      type: array
      items: { $ref: "#/components/schemas/Offset" }
      minItems: 2
      maxItems: 2
    Probability: { type: [number, "null"], minimum: 0, maximum: 1 }

    Fault:
      type: object
      required: [code, message]
      properties:
        code: { type: string, description: "Stable, for programs." }
        message: { type: string, description: "For people: the cause, and what to do." }
    MaybeFault:
      oneOf: [{ $ref: "#/components/schemas/Fault" }, { type: "null" }]
    Error:
      type: object
      required: [error]
      properties:
        error: { $ref: "#/components/schemas/Fault" }

    Status:
      type: object
      required:
        [ready, idle, version, model, scorers, device, precision, device_reason, consistency, loading, error, limits]
      properties:
        ready: { type: boolean }
        idle: { type: boolean, description: The models are unloaded; the next check waits for them. }
        version: { type: string }
        model: { type: string }
        scorers: { type: array, items: { type: string }, description: Their names on the model hub. }
        device: { enum: [cpu, cuda, mps, null] }
        precision: { enum: [int8, fp16, fp32, null] }
        device_reason: { type: [string, "null"] }
        consistency:
          description: What asking for a second opinion would do, or why it cannot be asked for. Null until ready.
          oneOf:
            - $ref: "#/components/schemas/Offer"
            - $ref: "#/components/schemas/Error"
            - type: "null"
        loading:
          type: [object, "null"]
          required: [stage, message, done, total]
          properties:
            stage: { enum: [starting, downloading, converting, loading] }
            message: { type: string }
            done: { type: [integer, "null"], description: Bytes. }
            total: { type: [integer, "null"] }
        error: { $ref: "#/components/schemas/MaybeFault" }
        limits:
          type: object
          required: [max_characters, min_words, max_file_bytes, max_requests_at_once]
          additionalProperties: { type: integer }

    CheckBody:
      type: object
      description: A field that is null counts as left out.
      required: [text]
      properties:
        text: { type: string, maxLength: 1000000 }
        strictness: { $ref: "#/components/schemas/Strictness", default: standard }
        leave_out:
          description: Pairs of start and end that are not to be judged.
          type: array
          items: { $ref: "#/components/schemas/Span" }
          default: []
        assignment:
          description: Sentences that repeat this text are not judged.
          type: string
          maxLength: 1000000
          default: ""
        explain: { type: boolean, default: false, description: Adds words to the result. }
        consistency: { type: boolean, default: false, description: Asks for a second opinion. }
        passage: { $ref: "#/components/schemas/Span", description: Keeps the second opinion's masks inside it. }

    ProgressLine:
      type: object
      required: [progress]
      properties:
        progress:
          type: object
          required: [done, total, seconds_left]
          properties:
            done: { type: integer }
            total: { type: integer }
            seconds_left: { type: [number, "null"] }
            stage:
              description: Only for a second opinion. Each counts from zero, a download in bytes.
              enum: [waiting, downloading, loading, guessing, comparing]
            message: { type: string, description: With a stage. }

    SentTo: { type: [string, "null"], description: "The host that text goes to, if it is not this computer." }
    Measured:
      description: How the chat model's rule did on essays that it was not fitted on. Null with no rule.
      type: [object, "null"]
      required: [auroc, accuracy, false_alarm_rate, essays]
      properties:
        auroc: { type: number }
        accuracy: { type: number }
        false_alarm_rate: { type: number }
        essays: { type: integer }
    Offer:
      type: object
      required: [model, sent_to, download_bytes, measured, gives_probability]
      properties:
        model: { type: string }
        sent_to: { $ref: "#/components/schemas/SentTo" }
        download_bytes: { type: integer, description: Of the models that are not here yet. }
        measured: { $ref: "#/components/schemas/Measured" }
        gives_probability: { type: boolean }
    Consistency:
      description: A second opinion. It never changes the verdict.
      type: [object, "null"]
      required: [ai_probability, masks, model, measured, sent_to]
      properties:
        ai_probability:
          $ref: "#/components/schemas/Probability"
          description: Null unless the model has a rule with an AUROC of 0.75 or more.
        masks:
          type: array
          items:
            description: The last three fields are null if the model made no usable guess for this sentence.
            type: object
            required: [start, end, completion, cosine, bartscore]
            properties:
              start: { $ref: "#/components/schemas/Offset" }
              end: { $ref: "#/components/schemas/Offset" }
              completion: { type: [string, "null"] }
              cosine: { type: [number, "null"] }
              bartscore: { type: [number, "null"] }
        model: { type: string }
        measured: { $ref: "#/components/schemas/Measured" }
        sent_to: { $ref: "#/components/schemas/SentTo" }

    Result:
      type: object
      required:
        [verdict, abstained, ai_probability, ai_share, sentences, notices, origin, consistency, model,
         strictness, judged_words, false_alarm_rate, words]
      properties:
        verdict:
          enum: [human, unsure, mixed, ai]
          description: The last two are flags. The first is no clearance.
        abstained: { enum: [too_short, not_english, not_prose, null] }
        ai_probability: { $ref: "#/components/schemas/Probability" }
        ai_share: { type: number, minimum: 0, maximum: 1 }
        false_alarm_rate:
          $ref: "#/components/schemas/Probability"
          description: A 95% upper bound on how often human text of this length is flagged at this strictness.
        sentences:
          type: array
          items:
            type: object
            required: [start, end, label, ai_probability, reason]
            properties:
              start: { $ref: "#/components/schemas/Offset" }
              end: { $ref: "#/components/schemas/Offset" }
              label: { enum: [human, ai, unsure, skipped] }
              ai_probability: { $ref: "#/components/schemas/Probability" }
              reason: { type: [string, "null"], description: Why it was skipped. }
        notices:
          type: array
          items:
            type: object
            required: [code, message, spans]
            properties:
              code: { type: string }
              message: { type: string }
              spans: { type: array, items: { $ref: "#/components/schemas/Span" } }
        words:
          type: [array, "null"]
          items:
            type: object
            required: [start, end, log_p]
            properties:
              start: { $ref: "#/components/schemas/Offset" }
              end: { $ref: "#/components/schemas/Offset" }
              log_p: { type: number }
        origin:
          description: Each source's probability, from a bundle trained to tell sources apart.
          type: [object, "null"]
          additionalProperties: { type: number, minimum: 0, maximum: 1 }
        consistency: { $ref: "#/components/schemas/Consistency" }
        model: { type: string }
        strictness: { $ref: "#/components/schemas/Strictness" }
        judged_words: { type: integer, minimum: 0 }

    ReadBody:
      type: object
      required: [name, data]
      properties:
        name: { type: string }
        data: { type: string, contentEncoding: base64 }

    Documents:
      type: object
      required: [documents]
      properties:
        documents:
          type: array
          minItems: 1
          items:
            type: object
            required: [name, text, error]
            properties:
              name: { type: string }
              text: { type: [string, "null"] }
              error: { $ref: "#/components/schemas/MaybeFault" }
