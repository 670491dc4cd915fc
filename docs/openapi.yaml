openapi: 3.1.0
info:
  title: tickgate admin API
  version: "1"
  description: >
    How a matchmaker creates and runs matches. Answers hold tokens, so between machines put TLS in
    front of it. Any route may also answer 400 to what isn't HTTP or to a body that it doesn't take,
    401, 403, 405, 413 or 500, with an Error, and 503 if it needs a shard that is stuck or has
    something to say that the disk refuses to store. A request about a match that is being resumed
    waits for it.
servers:
  - url: http://127.0.0.1:7770
security:
  - key: []
  - {}

paths:
  /healthz:
    get:
      operationId: checkHealth
      summary: Whether the server takes matches
      security: []
      responses:
        "200":
          description: Every shard is ticking on time, and the disk works.
          content:
            application/json:
              schema:
                type: object
                required: [status]
                properties:
                  status: {type: string, enum: [ok]}
        "503": {$ref: "#/components/responses/Unavailable"}

  /metrics:
    get:
      operationId: readMetrics
      summary: Prometheus metrics
      responses:
        "200":
          description: Every name begins with tickgate_.
          content:
            text/plain:
              schema: {type: string}

  /v1/pack:
    get:
      operationId: getPack
      summary: The pack that new matches get
      responses:
        "200": {$ref: "#/components/responses/Pack"}

  /v1/pack/reload:
    post:
      operationId: reloadPack
      summary: Reads --pack again, as SIGHUP does
      description: Running matches keep the pack that they began with.
      responses:
        "200": {$ref: "#/components/responses/Pack"}
        "422":
          description: The pack has errors, given one a line. Nothing has changed.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Error"}

  /v1/events:
    get:
      operationId: listEvents
      summary: What has happened to the server's matches, oldest first
      parameters:
        - name: after
          in: query
          description: The cursor of the last event that was handled. Without it the feed starts at its oldest.
          schema: {$ref: "#/components/schemas/Cursor"}
      responses:
        "200":
          description: Up to 1,000 events, all of which are on the disk.
          content:
            application/json:
              schema:
                type: object
                required: [events, more, missed]
                properties:
                  events:
                    type: array
                    items: {$ref: "#/components/schemas/Event"}
                  more: {type: boolean, description: Others are ready.}
                  missed: {type: boolean, description: Some after the cursor have been deleted.}
        "400": {$ref: "#/components/responses/BadField"}

  /v1/matches:
    get:
      operationId: listMatches
      summary: The matches that the server holds
      responses:
        "200":
          description: An ended match is listed until its clients have seen the end.
          content:
            application/json:
              schema:
                type: object
                required: [matches]
                properties:
                  matches:
                    type: array
                    items: {$ref: "#/components/schemas/Summary"}
    post:
      operationId: createMatch
      summary: Creates a match
      parameters:
        - name: Idempotency-Key
          in: header
          description: >
            Makes the request safe to repeat, even after a restart: the same key and body give the
            same match and tokens. A key is known until its match's files are deleted.
          schema: {type: string, minLength: 1, maxLength: 255}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Order"}
      responses:
        "201":
          description: The match, new or made before with this key.
          headers:
            Location:
              schema: {type: string}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Created"}
        "400":
          description: The error names the bad field.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Error"}
        "409":
          description: The match of this key is over. Location names it.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Error"}
        "422":
          description: This key was used with another body.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Error"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/matches/{id}:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      operationId: getMatch
      summary: The match as it is now or, once it has ended, its result
      responses:
        "200": {$ref: "#/components/responses/Match"}
        "404": {$ref: "#/components/responses/Unknown"}
    delete:
      operationId: endMatch
      summary: Ends the match, unless it has ended
      responses:
        "200": {$ref: "#/components/responses/Match"}
        "404": {$ref: "#/components/responses/Unknown"}

  /v1/matches/{id}/replay:
    parameters:
      - $ref: "#/components/parameters/Id"
    get:
      operationId: downloadReplay
      summary: The replay of a match that has ended
      responses:
        "200":
          description: A .tgr file. It won't verify if the match's result says that it isn't recoverable.
          content:
            application/octet-stream: {}
        "404": {$ref: "#/components/responses/Unknown"}
        "409": {$ref: "#/components/responses/WrongPhase"}

  /v1/matches/{id}/pause:
    parameters:
      - $ref: "#/components/parameters/Id"
    post:
      operationId: pauseMatch
      summary: Stops the frame clock of a match that is running or paused
      responses:
        "200": {$ref: "#/components/responses/Match"}
        "404": {$ref: "#/components/responses/Unknown"}
        "409": {$ref: "#/components/responses/WrongPhase"}

  /v1/matches/{id}/resume:
    parameters:
      - $ref: "#/components/parameters/Id"
    post:
      operationId: resumeMatch
      summary: Starts the frame clock of a match that is paused or running
      responses:
        "200": {$ref: "#/components/responses/Match"}
        "404": {$ref: "#/components/responses/Unknown"}
        "409": {$ref: "#/components/responses/WrongPhase"}

  /v1/matches/{id}/messages:
    parameters:
      - $ref: "#/components/parameters/Id"
    post:
      operationId: sendMessage
      summary: Sends one of the pack's messages through the gate, in the match's next frame
      parameters:
        - name: Idempotency-Key
          in: header
          description: Makes the request safe to repeat. A match remembers those of its last 256 messages.
          schema: {type: string, minLength: 1, maxLength: 255}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Message"}
      responses:
        "202":
          description: It is on the disk, and acts once unless the match ends first.
          content:
            application/json:
              schema:
                type: object
                required: [frame]
                properties:
                  frame: {type: integer, description: The one that will hold it.}
        "400": {$ref: "#/components/responses/BadField"}
        "404": {$ref: "#/components/responses/Unknown"}
        "409": {$ref: "#/components/responses/WrongPhase"}
        "422":
          description: This key was used with another message.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Error"}
        "429":
          description: The match has had 256 in its last 10 s of play.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Error"}

  /v1/matches/{id}/spectators:
    parameters:
      - $ref: "#/components/parameters/Id"
    post:
      operationId: addSpectator
      summary: A token for one more spectator, up to 256 at a time
      responses:
        "201": {$ref: "#/components/responses/Token"}
        "404": {$ref: "#/components/responses/Unknown"}
        "409": {$ref: "#/components/responses/WrongPhase"}

  /v1/matches/{id}/seats/{seat}:
    parameters:
      - $ref: "#/components/parameters/Id"
      - $ref: "#/components/parameters/Seat"
    delete:
      operationId: kickPlayer
      summary: Disconnects the seat's player and withdraws the token
      responses:
        "200": {$ref: "#/components/responses/Match"}
        "404": {$ref: "#/components/responses/Unknown"}
        "409": {$ref: "#/components/responses/WrongPhase"}

  /v1/matches/{id}/seats/{seat}/token:
    parameters:
      - $ref: "#/components/parameters/Id"
      - $ref: "#/components/parameters/Seat"
    post:
      operationId: renewToken
      summary: A new token for the seat, whose old one stops working
      responses:
        "201": {$ref: "#/components/responses/Token"}
        "404": {$ref: "#/components/responses/Unknown"}
        "409": {$ref: "#/components/responses/WrongPhase"}

webhooks:
  event:
    post:
      operationId: takeEvent
      summary: Each event, posted to --webhook at least once, as Standard Webhooks has it
      security: []
      parameters:
        - {name: webhook-id, in: header, required: true, schema: {type: string}}
        - {name: webhook-timestamp, in: header, required: true, schema: {type: integer}}
        - {name: webhook-signature, in: header, required: true, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Event"}
      responses:
        2XX: {description: It is taken.}
        "410": {description: Nothing more is sent until the server restarts.}
        default: {description: It is sent again.}

components:
  securitySchemes:
    key:
      type: http
      scheme: bearer
      description: The admin key. A server on loopback may have none, and then serves its own user and root.

  parameters:
    Id:
      name: id
      in: path
      required: true
      schema: {$ref: "#/components/schemas/Hash"}
    Seat:
      name: seat
      in: path
      required: true
      schema: {type: integer, minimum: 0, maximum: 127}

  responses:
    Match:
      description: The match.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Match"}
    Pack:
      description: Its fingerprint, which is equal for packs that play alike.
      content:
        application/json:
          schema:
            type: object
            required: [pack]
            properties:
              pack: {$ref: "#/components/schemas/Hash"}
              packs:
                type: object
                description: Those of --packs, by name.
                additionalProperties: {type: string, pattern: "^[0-9a-f]{16}$"}
    BadField:
      description: The error names what is wrong with the request.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    Token:
      description: All that a client needs to connect. Keep it secret.
      content:
        application/json:
          schema:
            type: object
            required: [token]
            properties:
              token: {type: string, pattern: "^tg1\\."}
    Unknown:
      description: There is no such match, seat or replay.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    WrongPhase:
      description: The match's state doesn't allow it.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    Unavailable:
      description: The server is full, late, draining, stuck, unable to record or waiting for Agones. Try another.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}

  schemas:
    Error:
      type: object
      required: [error]
      properties:
        error: {type: string}

    Hash:
      type: string
      pattern: "^[0-9a-f]{16}$"

    Cursor:
      type: string
      pattern: "^[0-9]+$"

    Name:
      type: string
      description: Shown to players. It has up to 128 bytes, and no control character.
      maxLength: 128

    Attributes:
      type: object
      description: Starting values, by the pack's names.
      additionalProperties: {type: number, minimum: -1000000000000, maximum: 1000000000000}

    Loadout:
      type: object
      description: For each slot, a skill or item, or null to leave it empty.
      additionalProperties:
        type: [string, object, "null"]
        required: [skill]
        additionalProperties: false
        properties:
          skill: {type: string}
          level: {type: integer, minimum: 0, maximum: 2147483647}

    Point:
      type: array
      minItems: 2
      maxItems: 2
      items: {type: number}

    Message:
      type: object
      description: It has just what the pack's message carries.
      additionalProperties: false
      required: [message]
      oneOf:
        - required: [seat]
        - required: [unit_type]
      properties:
        message: {type: string}
        seat: {type: integer, minimum: 0, description: It goes to this seat's hero.}
        unit_type: {type: string, description: "It goes to each unit of this type, up to 256."}
        aim: {$ref: "#/components/schemas/Point"}
        aim_end: {$ref: "#/components/schemas/Point"}
        target_seat: {type: integer, minimum: 0, description: It is aimed at this seat's hero.}
        choice: {type: string}
        release: {type: boolean, default: false}

    Event:
      type: object
      description: Skip a type that you don't know. A match's last has the type ended.
      required: [cursor, type, timestamp, match, external_id]
      properties:
        cursor: {$ref: "#/components/schemas/Cursor"}
        type: {type: string, enum: [created, started, joined, left, ended]}
        timestamp: {type: string, format: date-time}
        match: {$ref: "#/components/schemas/Hash"}
        external_id: {type: [string, "null"]}
        seat: {type: integer, description: With joined and left.}
        seat_id: {type: [string, "null"]}
        reason: {type: string, enum: [left, timed_out, replaced, kicked, violation, restarted]}
        result: {$ref: "#/components/schemas/Match"}

    Order:
      type: object
      description: It needs players or seats. An unknown or repeated field is an error.
      additionalProperties: false
      anyOf:
        - required: [players]
        - required: [seats]
      properties:
        players: {type: integer, minimum: 1, maximum: 128}
        seats:
          type: array
          description: What a seat leaves out comes from the pack's line-up.
          minItems: 1
          maxItems: 128
          items:
            type: object
            additionalProperties: false
            properties:
              hero: {type: string}
              team: {type: integer, minimum: 1}
              id: {type: string, maxLength: 256, description: Up to 256 bytes. It stays on the server.}
              name: {$ref: "#/components/schemas/Name"}
              attributes: {$ref: "#/components/schemas/Attributes"}
              loadout: {$ref: "#/components/schemas/Loadout"}
              bot: {type: boolean, default: false, description: The server plays it. Its token is null.}
              data: {description: "Any JSON, for the result. It stays on the server."}
        pack: {type: string, description: The name of one of --packs. Without it the match plays --pack.}
        external_id: {type: string, maxLength: 256, description: Up to 256 bytes. It stays on the server.}
        name: {$ref: "#/components/schemas/Name"}
        attributes: {$ref: "#/components/schemas/Attributes"}
        loadout: {$ref: "#/components/schemas/Loadout"}
        data: {description: "Any JSON, for the result. It stays on the server."}
        hz: {type: integer, minimum: 1, maximum: 1000, default: 30, description: Ticks a second.}
        seconds:
          {type: number, minimum: 0.001, maximum: 604800, default: 600,
           description: "Its length, unless a team wins first."}
        seed:
          {type: integer, minimum: 0, maximum: 18446744073709551615,
           description: For the simulation's random numbers. Random by default.}
        wait_seconds:
          {type: number, minimum: 0, maximum: 604800, default: 30,
           description: "It starts when every seat is filled, or after this long."}
        token_seconds:
          {type: number, minimum: 1, maximum: 604800, default: 600,
           description: A token must first be used within this long.}
        abandon_seconds:
          {type: number, minimum: 1, maximum: 604800, default: 120,
           description: "Running or paused, it ends when no player has been there for this long."}
        spectator_delay_seconds:
          {type: number, minimum: 0, maximum: 600, default: 0,
           description: How far spectators are kept behind.}

    Summary:
      type: object
      required: [id, phase, pack, hz, frame, max_frames, players, connected, spectators,
                 recoverable]
      properties:
        id: {$ref: "#/components/schemas/Hash"}
        phase: {type: string, enum: [waiting, running, paused, ended]}
        end_reason: {type: string, enum: [time_up, decided, stopped, abandoned]}
        pack: {$ref: "#/components/schemas/Hash"}
        hz: {type: integer}
        frame: {type: integer, description: How many frames it has run.}
        max_frames: {type: integer, description: The most that it will run.}
        players: {type: integer, description: Its seats.}
        connected: {type: integer, description: The players who are there now.}
        spectators: {type: integer}
        recoverable: {type: boolean, description: False while its journal lacks something.}

    Created:
      allOf:
        - $ref: "#/components/schemas/Summary"
        - type: object
          required: [tokens]
          properties:
            tokens:
              type: array
              description: One a seat. In the answer to a repeat, one withdrawn since is null.
              items: {type: [string, "null"], pattern: "^tg1\\."}

    Match:
      allOf:
        - $ref: "#/components/schemas/Summary"
        - type: object
          required: [checksum, scores, winner, seats, desyncs]
          properties:
            external_id: {type: [string, "null"], description: A result of 1.0.0 lacks these four.}
            name: {type: [string, "null"]}
            pack_name: {type: [string, "null"]}
            data: {description: "As created, or null."}
            checksum: {$ref: "#/components/schemas/Hash"}
            scores:
              type: array
              items:
                type: object
                required: [team, name, score]
                properties:
                  team: {type: integer}
                  name: {type: string}
                  score: {type: number}
            winner:
              type: [integer, "null"]
              description: The team that won or, until one has, the one that leads alone.
            seats:
              type: array
              items: {$ref: "#/components/schemas/Seat"}
            desyncs:
              type: array
              description: The first eight.
              items: {$ref: "#/components/schemas/Desync"}
            limits_hit:
              type: object
              description: How many events of each kind there have been. A result of 1.0.0 lacks it.
              required: [full, cutoff]
              properties:
                full: {type: integer}
                cutoff: {type: integer}

    Seat:
      type: object
      required:
        [hero, team, connected, round_trip_ms, loss, inputs_applied, inputs_late, inputs_refused,
         desyncs]
      properties:
        id: {type: [string, "null"], description: A result of 1.0.0 lacks these four.}
        name: {type: [string, "null"]}
        data: {description: "As created, or null."}
        stats:
          type: object
          description: The pack's match.stats, read on the seat's hero.
          additionalProperties: {type: number}
        hero: {type: string}
        team: {type: integer}
        bot: {type: boolean, description: Whether the server plays it. A result of 1.0.0 lacks it.}
        connected: {type: boolean}
        round_trip_ms: {type: number}
        loss: {type: number, description: The share of its recent packets that never came.}
        inputs_applied: {type: integer}
        inputs_late: {type: integer, description: Of those applied.}
        inputs_refused: {type: integer}
        desyncs: {type: integer}

    Desync:
      type: object
      description: The unit, field and values are there if the two states could be compared.
      required: [seat, frame, dumps]
      properties:
        seat: {type: [integer, "null"], description: Null for a spectator.}
        frame: {type: integer}
        dumps: {type: string, description: How the names of its state dumps begin.}
        unit: {type: [integer, "null"]}
        unit_type: {type: string}
        field: {type: string}
        server: {type: string}
        client: {type: string}
