---
openapi: 3.0.3
components:
  schemas:
    ClusterStatus:
      required:
      - postgresql
      - hdfs
      - yarn
      type: object
      properties:
        postgresql:
          $ref: "#/components/schemas/Dependency"
        hdfs:
          $ref: "#/components/schemas/Dependency"
        yarn:
          $ref: "#/components/schemas/Dependency"
        metastore:
          $ref: "#/components/schemas/Dependency"
    Column:
      required:
      - name
      - type
      type: object
      properties:
        name:
          type: string
        type:
          $ref: "#/components/schemas/ColumnType"
        unit:
          type: string
        unclear:
          type: string
        remedies:
          type: array
          items:
            $ref: "#/components/schemas/Remedy"
    ColumnType:
      enum:
      - integer
      - decimal
      - date
      - time
      - timestamp
      - timestamptz
      - interval
      - boolean
      - string
      type: string
    Counts:
      description: "Rows of the input, those that where dropped, rows of the result\
        \ and, for a join, the input's rows without a partner."
      required:
      - read
      - filtered
      - written
      type: object
      properties:
        read:
          format: int64
          type: integer
        filtered:
          format: int64
          type: integer
        written:
          format: int64
          type: integer
        unmatched:
          format: int64
          type: integer
    Dataset:
      description: "One or more files in HDFS, read as one table. It never changes."
      required:
      - id
      - name
      - labels
      - state
      - progress
      - error
      - format
      - rowCount
      - rejectedRows
      - columns
      - fileCount
      - files
      - skippedFiles
      - createdAt
      - expiresAt
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        labels:
          type: object
          additionalProperties:
            type: string
        state:
          $ref: "#/components/schemas/DatasetState"
        progress:
          format: double
          description: "How far its reading has come, from 0 to 1."
          type: number
        error:
          type: object
          allOf:
          - $ref: "#/components/schemas/Failure"
          nullable: true
        format:
          $ref: "#/components/schemas/Format"
        rowCount:
          format: int64
          type: integer
          nullable: true
        rejectedRows:
          format: int64
          type: integer
          nullable: true
        columns:
          type: array
          items:
            $ref: "#/components/schemas/DatasetColumn"
        fileCount:
          format: int64
          type: integer
        files:
          description: "The first 1,000 files. A zip is its files."
          type: array
          items:
            $ref: "#/components/schemas/DatasetFile"
        skippedFiles:
          description: "The first 1,000 files under its paths that were left out,\
            \ since they were still being written."
          type: array
          items:
            $ref: "#/components/schemas/SkippedFile"
        createdAt:
          $ref: "#/components/schemas/Instant"
        expiresAt:
          description: "When it will be deleted, once it has been read, if it has\
            \ asked to be."
          type: string
          allOf:
          - $ref: "#/components/schemas/Instant"
          nullable: true
    DatasetColumn:
      required:
      - name
      - type
      - nullCount
      - unit
      - unclear
      - remedies
      type: object
      properties:
        name:
          type: string
        type:
          $ref: "#/components/schemas/ColumnType"
        nullCount:
          format: int64
          description: Null where the footers of Parquet or ORC files do not say.
          type: integer
          nullable: true
        unit:
          description: The one sign or code that its numbers were written with.
          type: string
          nullable: true
        unclear:
          description: "Why a column that looks like numbers or times is text, and\
            \ the option that settles it."
          type: string
          nullable: true
        remedies:
          description: "For an unclear column: the ways to read it, likeliest first."
          type: array
          items:
            $ref: "#/components/schemas/Remedy"
          nullable: true
    DatasetFile:
      required:
      - name
      - bytes
      - sha256
      - reading
      type: object
      properties:
        name:
          type: string
        bytes:
          format: int64
          type: integer
        sha256:
          description: For a file that was uploaded.
          type: string
          nullable: true
        reading:
          type: object
          allOf:
          - $ref: "#/components/schemas/Reading"
          nullable: true
    DatasetList:
      required:
      - items
      - nextCursor
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Dataset"
        nextCursor:
          type: string
          nullable: true
    DatasetState:
      enum:
      - READING
      - READY
      - FAILED
      type: string
    DateOrder:
      enum:
      - dmy
      - mdy
      type: string
    DecimalMark:
      enum:
      - point
      - comma
      type: string
    Dependency:
      required:
      - up
      - detail
      type: object
      properties:
        up:
          type: boolean
        detail:
          type: string
    DryRun:
      description: "What a job would give, and where it would run. The engine is auto\
        \ if that depends on an unfinished input, or on how much of a large dataset\
        \ of Parquet or ORC the job reads."
      required:
      - columns
      - engine
      - stages
      type: object
      properties:
        columns:
          type: array
          items:
            $ref: "#/components/schemas/Column"
        engine:
          $ref: "#/components/schemas/Engine"
        stages:
          description: "A line for each stage of its plan, in words that may change."
          type: array
          items:
            type: string
    Engine:
      enum:
      - auto
      - yarn
      - local
      type: string
    ErrorCode:
      enum:
      - MALFORMED_REQUEST
      - UNAUTHENTICATED
      - FORBIDDEN
      - PATH_NOT_ALLOWED
      - NOT_FOUND
      - METHOD_NOT_ALLOWED
      - JOB_NOT_FINISHED
      - JOB_HAS_NO_RESULT
      - DATASET_NOT_READY
      - IN_USE
      - NAME_TAKEN
      - PATH_EXISTS
      - INPUT_CHANGED
      - LIMIT_EXCEEDED
      - INVALID_PARAMETER
      - UNREADABLE_FILE
      - UNWRITABLE_VALUE
      - IDEMPOTENCY_KEY_REUSED
      - TOO_MANY_JOBS
      - INTERNAL_ERROR
      - DATA_DAMAGED
      - BACKEND_UNAVAILABLE
      - INPUT_FAILED
      - TIMED_OUT
      - TASK_FAILED
      - PROGRAM_FAILED
      - UNREADABLE_OUTPUT
      - OUT_OF_SPACE
      - APPLICATION_REJECTED
      - APPLICATION_KILLED
      - CLUSTER_FAULT
      type: string
    Escape:
      enum:
      - double
      - backslash
      type: string
    Failure:
      required:
      - code
      - detail
      - retryable
      type: object
      properties:
        code:
          $ref: "#/components/schemas/ErrorCode"
        detail:
          type: string
        retryable:
          type: boolean
        violations:
          type: array
          items:
            $ref: "#/components/schemas/Violation"
        remedies:
          type: array
          items:
            $ref: "#/components/schemas/Remedy"
    Format:
      enum:
      - text
      - csv
      - ndjson
      - json
      - xlsx
      - parquet
      - orc
      type: string
    Instant:
      format: date-time
      type: string
      example: 2022-03-10T16:15:50Z
    Job:
      required:
      - id
      - type
      - typeVersion
      - input
      - inputs
      - params
      - effectiveParams
      - asOf
      - labels
      - submittedBy
      - output
      - state
      - done
      - phase
      - progress
      - engine
      - columns
      - applicationId
      - yarn
      - applications
      - attempts
      - counts
      - counters
      - timings
      - reusedFrom
      - error
      - notification
      - createdAt
      - startedAt
      - finishedAt
      - expiresAt
      type: object
      properties:
        id:
          type: string
        type:
          type: string
        typeVersion:
          format: int32
          description: The version of the type that it was submitted with. Null for
            one that is built in.
          type: integer
          nullable: true
        input:
          type: string
          nullable: true
        inputs:
          description: "All that it reads, with each table's version."
          type: array
          items:
            $ref: "#/components/schemas/JobInput"
        params:
          type: object
          additionalProperties: {}
        effectiveParams:
          description: "Its params, with its type's defaults filled in."
          type: object
          additionalProperties: {}
        asOf:
          description: What current_date and now() give.
          type: string
          allOf:
          - $ref: "#/components/schemas/Instant"
        labels:
          type: object
          additionalProperties:
            type: string
        submittedBy:
          description: "The token's subject, or the key's owner."
          type: string
          nullable: true
        output:
          type: object
          allOf:
          - $ref: "#/components/schemas/Output"
          nullable: true
        state:
          $ref: "#/components/schemas/JobState"
        done:
          type: boolean
        phase:
          description: "What it is doing or waiting for, in words that may change."
          type: string
        progress:
          format: double
          type: number
        engine:
          description: The one chosen; null until the inputs are ready.
          type: string
          allOf:
          - $ref: "#/components/schemas/Engine"
          nullable: true
        columns:
          type: array
          items:
            $ref: "#/components/schemas/Column"
        applicationId:
          type: string
          nullable: true
        yarn:
          type: object
          allOf:
          - $ref: "#/components/schemas/YarnStatus"
          nullable: true
        applications:
          description: "All that did its work on YARN, oldest first."
          type: array
          items:
            $ref: "#/components/schemas/YarnApplication"
        attempts:
          format: int32
          type: integer
        counts:
          type: object
          allOf:
          - $ref: "#/components/schemas/Counts"
          nullable: true
        counters:
          description: "Hadoop's, by group and name."
          type: object
          additionalProperties: {}
        timings:
          $ref: "#/components/schemas/Timings"
        reusedFrom:
          type: string
          nullable: true
        error:
          type: object
          allOf:
          - $ref: "#/components/schemas/Failure"
          nullable: true
        notification:
          description: "How its webhook stands, if it has one."
          type: object
          allOf:
          - $ref: "#/components/schemas/Notification"
          nullable: true
        createdAt:
          $ref: "#/components/schemas/Instant"
        startedAt:
          type: string
          allOf:
          - $ref: "#/components/schemas/Instant"
          nullable: true
        finishedAt:
          type: string
          allOf:
          - $ref: "#/components/schemas/Instant"
          nullable: true
        expiresAt:
          description: "When it will be deleted, once it is done, if it has asked\
            \ to be."
          type: string
          allOf:
          - $ref: "#/components/schemas/Instant"
          nullable: true
    JobInput:
      type: object
      properties:
        table:
          type: string
        version:
          format: int64
          type: integer
        id:
          type: string
    JobList:
      required:
      - items
      - nextCursor
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Job"
        nextCursor:
          type: string
          nullable: true
    JobRequest:
      required:
      - type
      type: object
      properties:
        type:
          description: The name of a job type.
          type: string
        input:
          description: "A table's name, or the id of a dataset or of a job, finished\
            \ or not. A statement or a program that does not use it can do without."
          type: string
        params:
          description: As the job type's paramsSchema says.
          type: object
          additionalProperties: {}
        asOf:
          description: "The time that current_date and now() give, such as 2024-01-31T09:00:00Z.\
            \ By default that of the submission."
          type: string
        engine:
          description: "Where to run. With auto, a small input skips YARN's start-up."
          default: auto
          enum:
          - auto
          - yarn
          - local
          type: string
        reuse:
          description: Take the result of an earlier job that did the same work.
          default: true
          type: boolean
        timeoutSeconds:
          description: Fail the job if it is not finished this long after submission.
          type: integer
        expiresAfterSeconds:
          description: Delete the job and its result this long after it is done.
          type: integer
        output:
          description: "Also put the result into a folder in HDFS, into a table, or\
            \ into a table of the metastore."
          type: object
          properties:
            path:
              description: "A folder within those that you may write. Give this, table\
                \ or hive."
              type: string
            table:
              description: "One of your tables, or the name for a new one. The result\
                \ becomes its next version."
              type: string
            hive:
              description: "An external Parquet table of the metastore, as database.table.\
                \ With path, it is made there if there is none."
              type: string
            format:
              description: The format of a folder's part files. It is parquet by default.
              enum:
              - parquet
              - csv
              type: string
            columns:
              description: "Types in Parquet, each as name:type, such as total:decimal(18,2).\
                \ The types are integer, int32, int16, int8, decimal(precision,places),\
                \ double, float, date, time, timestamp, timestamptz, int96, boolean,\
                \ string and varchar(length)."
              type: array
              items:
                type: string
            partitionBy:
              description: "Columns whose values each get a folder in the path, such\
                \ as dt=2024-01-31."
              type: array
              items:
                type: string
            mode:
              description: "replace takes the place of the folder, or of the partitions\
                \ that the result has. By default they must not exist. append adds\
                \ to a table's rows, which by default are replaced."
              enum:
              - replace
              - append
              type: string
        labels:
          description: "Up to 20 strings of your own, by which jobs can be listed."
          type: object
          additionalProperties:
            type: string
        notify:
          description: Send a signed webhook when the job is done.
          required:
          - url
          type: object
          properties:
            url:
              description: Where to post to. The administrator lists the hosts that
                it may have.
              type: string
    JobState:
      enum:
      - QUEUED
      - RUNNING
      - CANCELLING
      - SUCCEEDED
      - FAILED
      - CANCELLED
      type: string
    JobType:
      required:
      - name
      - description
      - paramsSchema
      - example
      - version
      - shared
      - definition
      type: object
      properties:
        name:
          type: string
        description:
          type: string
        paramsSchema:
          description: The JSON Schema of params.
          type: object
          additionalProperties: {}
        example:
          description: A request. Put an id of your own in its input.
          type: object
          additionalProperties: {}
        version:
          format: int32
          description: Null for a type that is built in.
          type: integer
          nullable: true
        shared:
          description: Whether an operator has defined it for every owner.
          type: boolean
        definition:
          description: As it was put. Only its owner sees it.
          type: object
          additionalProperties: {}
          nullable: true
    JobTypeDefinition:
      type: object
      properties:
        description:
          description: "What it does, for those who list the types."
          default: ""
          type: string
        shared:
          description: Whether every owner can use it. Only an operator may share
            a type.
          default: false
          type: boolean
        parameters:
          description: Each by its name.
          type: object
          additionalProperties:
            required:
            - type
            type: object
            properties:
              type:
                description: "A column's type, or table for a table's name or the\
                  \ id of a dataset or a job."
                enum:
                - integer
                - decimal
                - date
                - time
                - timestamp
                - timestamptz
                - interval
                - boolean
                - string
                - table
                type: string
              list:
                description: "Whether it takes a list of its type, for in (:name)\
                  \ in a query. The other rules hold for each value."
                default: false
                type: boolean
              description:
                description: What it means.
                default: ""
                type: string
              default:
                description: "Without one it is required. In a query, it may be null."
              enum:
                description: A list of the values that it may have.
              minimum:
                description: "For a number, a date or a time."
              maximum:
                description: "For a number, a date or a time."
              pattern:
                description: An RE2 expression that the whole of a string must match.
                type: string
        query:
          description: "A select statement. A parameter is :name in it, or a table\
            \ of that name. Give this or program."
          type: string
        program:
          description: A MapReduce jar. Only an operator may define one.
          required:
          - jar
          - columns
          type: object
          properties:
            jar:
              description: "Its path in HDFS, within the folders that you may read.\
                \ It is copied when the type is put."
              type: string
            mainClass:
              description: By default the one that the jar names.
              type: string
            arguments:
              description: "With {input}, {output} and each parameter's {name}. No\
                \ shell sees them."
              type: array
              items:
                type: string
            properties:
              description: Hadoop's settings for it. Their values may have the same
                placeholders.
              type: object
              additionalProperties:
                type: string
            columns:
              description: "Those of its output, each as name:type."
              type: array
              items:
                type: string
            delimiter:
              description: What stands between the cells of a line.
              default: "\t"
              type: string
            deterministic:
              description: "Whether a program always gives the same rows for the same\
                \ input, so that its results may be reused."
              default: false
              type: boolean
        deterministic:
          description: "Whether a program always gives the same rows for the same\
            \ input, so that its results may be reused."
          default: false
          type: boolean
    JobTypeList:
      required:
      - items
      - nextCursor
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/JobType"
        nextCursor:
          type: string
          nullable: true
    Notification:
      required:
      - state
      - attempts
      - lastError
      type: object
      properties:
        state:
          $ref: "#/components/schemas/NotificationState"
        attempts:
          format: int32
          type: integer
        lastError:
          type: string
          nullable: true
    NotificationState:
      enum:
      - PENDING
      - DELIVERED
      - FAILED
      type: string
    OnBadRow:
      enum:
      - fail
      - skip
      type: string
    Output:
      description: "The folder in HDFS, or else the table, that the result goes into."
      type: object
      properties:
        path:
          type: string
        table:
          type: string
        hive:
          description: The table of the metastore that lies at the path.
          type: string
        makesTable:
          description: "True if the request gave a path, so that the table is made\
            \ if there is none."
          type: boolean
        format:
          $ref: "#/components/schemas/OutputFormat"
        columns:
          description: "The types that were declared for its columns, each as name:type."
          type: array
          items:
            type: string
        partitionBy:
          type: array
          items:
            type: string
        mode:
          $ref: "#/components/schemas/OutputMode"
    OutputFormat:
      enum:
      - parquet
      - csv
      type: string
    OutputMode:
      enum:
      - replace
      - append
      type: string
    Page:
      required:
      - columns
      - rows
      - totalRows
      - storedRows
      - nextCursor
      type: object
      properties:
        columns:
          type: array
          items:
            $ref: "#/components/schemas/Column"
        rows:
          description: Objects keyed by column name.
          type: array
          items:
            type: object
            additionalProperties: {}
        totalRows:
          format: int64
          type: integer
        storedRows:
          format: int64
          description: How many rows can be reached by paging.
          type: integer
        nextCursor:
          type: string
          nullable: true
    Problem:
      description: "An error, as in RFC 9457."
      required:
      - status
      - title
      - detail
      - code
      - retryable
      type: object
      properties:
        status:
          format: int32
          type: integer
        title:
          type: string
        detail:
          type: string
        code:
          $ref: "#/components/schemas/ErrorCode"
        retryable:
          type: boolean
        violations:
          type: array
          items:
            $ref: "#/components/schemas/Violation"
        remedies:
          description: "Ways to read the files that answer this problem, likeliest\
            \ first."
          type: array
          items:
            $ref: "#/components/schemas/Remedy"
    QuotedEmpty:
      enum:
      - string
      - "null"
      type: string
    Reading:
      description: "Every option in force for a file, given or worked out. Null where\
        \ none was needed."
      required:
      - format
      - encoding
      - gzip
      - compression
      - sheet
      - rows
      - skipRows
      - skipped
      - delimiter
      - quote
      - escape
      - comment
      - header
      - totals
      - skipFooter
      - fill
      - column
      - type
      - datePattern
      - nullValue
      - decimal
      - dateOrder
      - quotedEmpty
      - trim
      - onBadRow
      type: object
      properties:
        format:
          $ref: "#/components/schemas/Format"
        encoding:
          type: string
          nullable: true
        gzip:
          type: boolean
        compression:
          description: "gzip, bzip2 or zstd, if the file is packed."
          type: string
          nullable: true
        sheet:
          type: string
          nullable: true
        rows:
          type: string
          nullable: true
        skipRows:
          format: int32
          type: integer
        skipped:
          description: "The lines that are neither rows, the header, rejects nor blank."
          type: array
          items:
            $ref: "#/components/schemas/Skipped"
          nullable: true
        delimiter:
          type: string
          nullable: true
        quote:
          type: string
          nullable: true
        escape:
          type: string
          allOf:
          - $ref: "#/components/schemas/Escape"
          nullable: true
        comment:
          type: string
          nullable: true
        header:
          type: boolean
          nullable: true
        totals:
          type: string
          allOf:
          - $ref: "#/components/schemas/Totals"
          nullable: true
        skipFooter:
          format: int32
          type: integer
          nullable: true
        fill:
          type: boolean
          nullable: true
        column:
          type: array
          items:
            type: string
          nullable: true
        type:
          type: array
          items:
            type: string
          nullable: true
        datePattern:
          type: array
          items:
            type: string
          nullable: true
        nullValue:
          type: array
          items:
            type: string
          nullable: true
        decimal:
          type: string
          allOf:
          - $ref: "#/components/schemas/DecimalMark"
          nullable: true
        dateOrder:
          type: string
          allOf:
          - $ref: "#/components/schemas/DateOrder"
          nullable: true
        quotedEmpty:
          type: string
          allOf:
          - $ref: "#/components/schemas/QuotedEmpty"
          nullable: true
        trim:
          type: boolean
          nullable: true
        onBadRow:
          type: string
          allOf:
          - $ref: "#/components/schemas/OnBadRow"
          nullable: true
    Reject:
      required:
      - file
      - line
      - reason
      type: object
      properties:
        file:
          type: string
        line:
          format: int64
          type: integer
        reason:
          type: string
    RejectList:
      required:
      - items
      - nextCursor
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Reject"
        nextCursor:
          type: string
          nullable: true
    Remedy:
      description: "Options to add to an upload. A value is a string or a list of\
        \ strings. type, datePattern and nullValue add to those given before; any\
        \ other option replaces its earlier value."
      type: object
      additionalProperties: true
    ResultFormat:
      enum:
      - csv
      - ndjson
      - text
      - parquet
      type: string
    Skipped:
      description: Consecutive lines of a file that are not part of its table.
      required:
      - line
      - lines
      - reason
      type: object
      properties:
        line:
          format: int64
          description: "The first of them, from 1."
          type: integer
        lines:
          format: int64
          type: integer
        reason:
          description: "title, comments, repeated header, totals or footer. The last\
            \ entry of a very long list may be various: it counts the lines of all\
            \ later ones."
          type: string
    SkippedFile:
      required:
      - path
      - reason
      type: object
      properties:
        path:
          type: string
        reason:
          type: string
    Table:
      description: A name for rows that change. This is its latest version.
      required:
      - name
      - owner
      - version
      - description
      - columns
      - rowCount
      - rejectedRows
      - error
      - createdAt
      - updatedAt
      type: object
      properties:
        name:
          type: string
        owner:
          type: string
        version:
          format: int64
          type: integer
        description:
          type: string
        columns:
          type: array
          items:
            $ref: "#/components/schemas/Column"
        rowCount:
          format: int64
          description: "Null for a large table in the warehouse, whose rows only a\
            \ job counts."
          type: integer
          nullable: true
        rejectedRows:
          format: int64
          description: The rows that onBadRow=skip has left out since it was given
            its source.
          type: integer
        path:
          description: "The folder that it follows. Only its owner sees this, its\
            \ options and its readers."
          type: string
        hive:
          description: The table of the metastore that it follows. Only its owner
            sees this.
          type: string
        options:
          type: object
          additionalProperties: {}
        readers:
          type: array
          items:
            type: string
        error:
          description: Why the files that are now in its folder are not this version.
            Only getting one table looks at them.
          type: object
          allOf:
          - $ref: "#/components/schemas/Failure"
          nullable: true
        createdAt:
          $ref: "#/components/schemas/Instant"
        updatedAt:
          $ref: "#/components/schemas/Instant"
    TableList:
      required:
      - items
      - nextCursor
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Table"
        nextCursor:
          type: string
          nullable: true
    TableRequest:
      type: object
      properties:
        source:
          description: "The id of a dataset or of a finished job, or another table's\
            \ name. The table keeps those rows."
          type: string
        path:
          description: "A folder or a glob in HDFS, or the folder of an Iceberg or\
            \ Delta Lake table. Each job sees the files that are there when it is\
            \ submitted."
          type: string
        hive:
          description: "A table of the metastore, as database.table. Each job sees\
            \ it as it is when the job is submitted."
          type: string
        options:
          description: "With path: an upload's options, such as {\"type\": [\"store:string\"\
            ]}."
          type: object
          additionalProperties: {}
        description:
          description: "What the table holds. It stays as it is, if this is left out."
          type: string
        readers:
          description: "The owners who may read its rows, or * for all. They stay\
            \ as they are, if this is left out."
          type: array
          items:
            type: string
    Timings:
      description: Each is null until that part is over.
      required:
      - queuedMillis
      - runningMillis
      - loadingMillis
      - totalMillis
      type: object
      properties:
        queuedMillis:
          format: int64
          type: integer
          nullable: true
        runningMillis:
          format: int64
          type: integer
          nullable: true
        loadingMillis:
          format: int64
          type: integer
          nullable: true
        totalMillis:
          format: int64
          type: integer
          nullable: true
    Totals:
      enum:
      - keep
      - skip
      type: string
    Upload:
      type: object
      properties:
        file:
          type: array
          items:
            format: binary
            type: string
    Usage:
      description: What you keep in Howdah.
      required:
      - bytes
      - quotaBytes
      - datasets
      - jobs
      - tables
      type: object
      properties:
        bytes:
          format: int64
          description: What counts against your quota.
          type: integer
        quotaBytes:
          format: int64
          description: Null if you have no quota.
          type: integer
          nullable: true
        datasets:
          format: int64
          type: integer
        jobs:
          format: int64
          type: integer
        tables:
          format: int64
          type: integer
    Violation:
      required:
      - field
      - message
      type: object
      properties:
        field:
          type: string
        message:
          type: string
    WebhookSecret:
      required:
      - secret
      type: object
      properties:
        secret:
          description: "whsec_ and then Base64, as Standard Webhooks has it."
          type: string
    YarnApplication:
      required:
      - id
      - name
      - state
      - finalStatus
      - queue
      - trackingUrl
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        state:
          type: string
        finalStatus:
          type: string
        queue:
          type: string
        trackingUrl:
          type: string
          nullable: true
    YarnStatus:
      required:
      - state
      - finalStatus
      - queue
      - trackingUrl
      type: object
      properties:
        state:
          type: string
        finalStatus:
          type: string
        queue:
          type: string
        trackingUrl:
          type: string
          nullable: true
  securitySchemes:
    key:
      type: http
      scheme: bearer
      description: "A key, or an OIDC access token, without the word Bearer. This\
        \ browser keeps it until you log out."
info:
  description: "Upload a dataset, submit a job, fetch its rows. Press Authorize and\
    \ paste your key first."
  title: Howdah
  version: "1"
tags:
- name: Datasets
- name: Job types
- name: Jobs
- name: Status
- name: Tables
- name: Webhooks
paths:
  /v1/datasets:
    get:
      summary: "List datasets, newest first"
      operationId: listDatasets
      tags:
      - Datasets
      parameters:
      - description: The nextCursor of the page before.
        name: cursor
        in: query
        schema:
          type: string
      - description: "key:value. With several, a dataset must have them all."
        name: label
        in: query
        schema:
          type: array
          items:
            type: string
      - description: "The most to return; 100 by default. Fewer come where they are\
          \ large: follow nextCursor."
        name: limit
        in: query
        schema:
          format: int32
          maximum: 10000
          minimum: 1
          type: integer
      - description: Only those of exactly this name.
        name: name
        in: query
        schema:
          type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DatasetList"
        default:
          description: A refusal or a failure
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    post:
      summary: "Upload a dataset, or make one of files in HDFS"
      description: "The body is the file itself, or a form with one or more parts\
        \ named file. With path or from there is none."
      operationId: uploadDataset
      tags:
      - Datasets
      parameters:
      - description: "Column names, in order. With them, the first row is data unless\
          \ it is plainly a header."
        name: column
        in: query
        schema:
          type: array
          items:
            type: string
      - description: "What comment lines start with, or the word none. By default,\
          \ lines that start with # and do not fit the table are comments."
        name: comment
        in: query
        schema:
          type: string
      - description: How to read 01/02/2024. Worked out by default.
        name: dateOrder
        in: query
        schema:
          $ref: "#/components/schemas/DateOrder"
      - description: "name:pattern, to read a column by a java.time pattern such as\
          \ dd/MMM/yyyy:HH:mm:ss Z."
        name: datePattern
        in: query
        schema:
          type: array
          items:
            type: string
      - description: The decimal mark. Worked out by default.
        name: decimal
        in: query
        schema:
          $ref: "#/components/schemas/DecimalMark"
      - description: "One character, the word tab, or the word spaces for any run\
          \ of them. Worked out by default."
        name: delimiter
        in: query
        schema:
          type: string
      - description: "Such as windows-1252. By default the body's charset, else the\
          \ byte-order mark, else UTF-8."
        name: encoding
        in: query
        schema:
          type: string
      - description: "How a quote is written inside a cell: twice, by default, or\
          \ as \\\"."
        name: escape
        in: query
        schema:
          $ref: "#/components/schemas/Escape"
      - description: Delete the dataset this long after it has been read.
        name: expiresAfterSeconds
        in: query
        schema:
          format: int32
          maximum: 315360000
          minimum: 0
          type: integer
      - description: "Whether nulls stand for the cells that a row lacks at its end,\
          \ and for the columns that a file lacks. False by default."
        name: fill
        in: query
        schema:
          type: boolean
      - description: "By default from the files' content if they are Parquet, ORC\
          \ or workbooks, else from their names, else text."
        name: format
        in: query
        schema:
          $ref: "#/components/schemas/Format"
      - description: "A dataset whose files to read again, with only the options given\
          \ now. Send no body."
        name: from
        in: query
        schema:
          type: string
      - description: Whether the first row holds names. Worked out by default.
        name: header
        in: query
        schema:
          type: boolean
      - description: "key:value, by which datasets can be listed."
        name: label
        in: query
        schema:
          type: array
          items:
            type: string
      - description: The dataset's name; the first file's by default. For a raw body
          it is also the file's name.
        name: name
        in: query
        schema:
          type: string
      - description: "More spellings of \"missing\", each for all columns or, as name:value,\
          \ for one. Numbers match by value."
        name: nullValue
        in: query
        schema:
          type: array
          items:
            type: string
      - description: "What a ragged row, a broken quote, or a cell that breaks a given\
          \ type, does. By default it fails the upload."
        name: onBadRow
        in: query
        schema:
          $ref: "#/components/schemas/OnBadRow"
      - description: "Files, folders or globs in HDFS to read, within the folders\
          \ that you have been granted. Send no body."
        name: path
        in: query
        schema:
          type: array
          items:
            type: string
      - description: "The quote character, or the word none. A double quote by default."
        name: quote
        in: query
        schema:
          type: string
      - description: "What a pair of quotes with nothing between is in a string column.\
          \ By default it is the empty string if the column also has bare empty cells,\
          \ and otherwise null."
        name: quotedEmpty
        in: query
        schema:
          $ref: "#/components/schemas/QuotedEmpty"
      - description: "In JSON, the path of the array that holds the rows, such as\
          \ $.items, or $ for the objects themselves. Worked out by default."
        name: rows
        in: query
        schema:
          type: string
      - description: The sheet of a workbook to read. By default the only one with
          data.
        name: sheet
        in: query
        schema:
          type: string
      - description: Lines to drop at the end. By default notes below the table are
          dropped.
        name: skipFooter
        in: query
        schema:
          format: int32
          maximum: 1000000
          minimum: 0
          type: integer
      - description: Lines to skip. By default a title above the table is skipped.
        name: skipRows
        in: query
        schema:
          format: int32
          maximum: 1000000
          minimum: 0
          type: integer
      - description: "What to do with a last row that is labelled as a total. By default\
          \ it is skipped if its figures are the columns' sums, and asked about if\
          \ not."
        name: totals
        in: query
        schema:
          $ref: "#/components/schemas/Totals"
      - description: Whether spaces around a cell are dropped. True by default.
        name: trim
        in: query
        schema:
          type: boolean
      - description: "name:type, to overrule inference. The types are integer, decimal,\
          \ date, time, timestamp, timestamptz, interval, boolean and string."
        name: type
        in: query
        schema:
          type: array
          items:
            type: string
      - description: "Makes the call safe to repeat: the same key and request give\
          \ the same dataset or job, even if that has since failed or been cancelled.\
          \ To try again, use a new key."
        name: Idempotency-Key
        in: header
        schema:
          type: string
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: "#/components/schemas/Upload"
          application/octet-stream:
            schema:
              format: binary
              type: string
        required: false
      responses:
        "201":
          description: Ready
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Dataset"
        "202":
          description: "Stored, and still being read"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Dataset"
        default:
          description: A refusal or a failure
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/datasets/{id}:
    get:
      summary: Get a dataset
      operationId: getDataset
      tags:
      - Datasets
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      - description: Seconds to wait for it to finish. The answer comes as soon as
          it does.
        name: wait
        in: query
        schema:
          format: int32
          default: 0
          maximum: 50
          minimum: 0
          type: integer
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Dataset"
        default:
          description: A refusal or a failure
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    delete:
      summary: Delete a dataset
      description: "Results and datasets made from it stay whole, and so do files\
        \ that were found by path. If it is being read, that stops."
      operationId: deleteDataset
      tags:
      - Datasets
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      responses:
        "204":
          description: No Content
        default:
          description: A refusal or a failure
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/datasets/{id}/files/{n}:
    get:
      summary: Download a file as it was uploaded
      description: "For a file of a zip, that is the zip."
      operationId: downloadFile
      tags:
      - Datasets
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      - description: From 0
        name: "n"
        in: path
        required: true
        schema:
          format: int32
          type: integer
      responses:
        "200":
          description: The file
          content:
            application/octet-stream:
              schema:
                format: binary
                type: string
        default:
          description: A refusal or a failure
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/datasets/{id}/rejects:
    get:
      summary: List the rows that onBadRow=skip left out
      operationId: listRejects
      tags:
      - Datasets
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      - description: The nextCursor of the page before.
        name: cursor
        in: query
        schema:
          type: string
      - description: "The most to return; 100 by default. Fewer come where they are\
          \ large: follow nextCursor."
        name: limit
        in: query
        schema:
          format: int32
          maximum: 10000
          minimum: 1
          type: integer
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/RejectList"
        default:
          description: A refusal or a failure
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/datasets/{id}/rows:
    get:
      summary: "Read a dataset's rows, in file order"
      description: "Numbers are exact, but Swagger UI and some JSON parsers round\
        \ those of over 15 digits. A job's export keeps every digit."
      operationId: getDatasetRows
      tags:
      - Datasets
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      - description: The nextCursor of the page before.
        name: cursor
        in: query
        schema:
          type: string
      - description: "The most to return; 100 by default. Fewer come where they are\
          \ large: follow nextCursor."
        name: limit
        in: query
        schema:
          format: int32
          maximum: 10000
          minimum: 1
          type: integer
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
        default:
          description: A refusal or a failure
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/job-types:
    get:
      summary: "List the job types: those built in, and then your own and those that\
        \ are shared"
      operationId: listJobTypes
      tags:
      - Job types
      parameters:
      - description: The nextCursor of the page before.
        name: cursor
        in: query
        schema:
          type: string
      - description: "The most to return; 100 by default. Fewer come where they are\
          \ large: follow nextCursor."
        name: limit
        in: query
        schema:
          format: int32
          maximum: 10000
          minimum: 1
          type: integer
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/JobTypeList"
        default:
          description: A refusal or a failure
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/job-types/{name}:
    put:
      summary: "Define a job type: a saved query, or a MapReduce jar"
      description: The body is JSON or YAML. Jobs that were submitted before keep
        the version that they had.
      operationId: putJobType
      tags:
      - Job types
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/JobTypeDefinition"
            examples:
              A query:
                summary: A query
                value:
                  description: Those who were hired since a day. It suits samples/employees.csv.
                  parameters:
                    since:
                      type: date
                      default: 2023-01-01
                  query: "select empname, hired from input where hired >= :since"
              Your own jar:
                summary: Your own jar
                value:
                  description: How often each match occurs
                  parameters:
                    pattern:
                      type: string
                      pattern: "[A-Za-z|]{1,40}"
                  program:
                    jar: /data/hadoop-mapreduce-examples.jar
                    mainClass: org.apache.hadoop.examples.Grep
                    arguments:
                    - "{input}"
                    - "{output}"
                    - "{pattern}"
                    columns:
                    - count:integer
                    - match:string
      responses:
        "200":
          description: A new version
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/JobType"
        "201":
          description: A new type
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/JobType"
        default:
          description: A refusal or a failure
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    get:
      summary: "Get a job type, with the JSON Schema of its parameters"
      operationId: getJobType
      tags:
      - Job types
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      - description: A job's typeVersion. By default the latest.
        name: version
        in: query
        schema:
          format: int32
          maximum: 2147483647
          minimum: 1
          type: integer
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/JobType"
        default:
          description: A refusal or a failure
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    delete:
      summary: Delete a job type
      description: "Its jobs go on, and their results stay."
      operationId: deleteJobType
      tags:
      - Job types
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      responses:
        "204":
          description: No Content
        default:
          description: A refusal or a failure
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/jobs:
    post:
      summary: Submit a job
      description: "The request is checked in full, against the input's columns too,\
        \ before anything runs. Beside params, engine chooses where it runs: auto,\
        \ the default, keeps a small input off YARN; yarn and local insist."
      operationId: submitJob
      tags:
      - Jobs
      parameters:
      - description: Seconds to wait for it to finish. The answer comes as soon as
          it does.
        name: wait
        in: query
        schema:
          format: int32
          default: 0
          maximum: 50
          minimum: 0
          type: integer
      - description: "Makes the call safe to repeat: the same key and request give\
          \ the same dataset or job, even if that has since failed or been cancelled.\
          \ To try again, use a new key."
        name: Idempotency-Key
        in: header
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/JobRequest"
            examples:
              word-count:
                summary: word-count
                description: "Counts the words in a text, or in a column of a table.\
                  \ The example suits samples/story.txt."
                value:
                  type: word-count
                  input: ds_PASTE_THE_ID_HERE
                  engine: auto
                  params:
                    lowercase: true
                    lettersOnly: true
                    keep: "-"
              top-n:
                summary: top-n
                description: Ranks the rows of each group and keeps the first n. The
                  example suits samples/temperatures.csv.
                value:
                  type: top-n
                  input: ds_PASTE_THE_ID_HERE
                  engine: auto
                  params:
                    groupBy:
                    - c1
                    orderBy:
                    - c2
                    "n": 5
              select:
                summary: select
                description: "Filters rows and computes columns, in the input's order\
                  \ or another. The example suits samples/employees.csv."
                value:
                  type: select
                  input: ds_PASTE_THE_ID_HERE
                  engine: auto
                  params:
                    columns:
                    - empname
                    - salary
              aggregate:
                summary: aggregate
                description: "Computes measures for each group of rows, or for all\
                  \ rows. The example suits samples/employees.csv."
                value:
                  type: aggregate
                  input: ds_PASTE_THE_ID_HERE
                  engine: auto
                  params:
                    groupBy:
                    - deptid
                    measures:
                    - count(*) as staff
                    - median(salary) as median
                    orderBy:
                    - median desc
              join:
                summary: join
                description: Pairs the rows of two tables whose keys are equal. The
                  example suits samples/employees.csv with samples/departments.csv.
                value:
                  type: join
                  input: ds_PASTE_THE_ID_HERE
                  engine: auto
                  params:
                    with: ds_PASTE_THE_OTHER_ID_HERE
                    "on":
                    - deptid
                    columns:
                    - empname
                    - deptname
              sql:
                summary: sql
                description: Answers a select statement over any number of tables.
                  The example suits samples/employees.csv.
                value:
                  type: sql
                  input: ds_PASTE_THE_ID_HERE
                  engine: auto
                  params:
                    query: "select empname, salary, rank() over (partition by deptid\
                      \ order by salary desc) from input where salary >= :least"
                    values:
                      least: 1000
              sql, into HDFS and without reuse:
                summary: "sql, into HDFS and without reuse"
                value:
                  type: sql
                  input: ds_PASTE_THE_ID_HERE
                  params:
                    query: select * from input
                  output:
                    path: /data/out/staff
                    mode: replace
                  reuse: false
              sql, into a table:
                summary: "sql, into a table"
                value:
                  type: sql
                  input: ds_PASTE_THE_ID_HERE
                  params:
                    query: select * from input
                  output:
                    table: staff
              sql, on two tables:
                summary: "sql, on two tables"
                value:
                  type: sql
                  params:
                    query: "select empname, deptname from staff join departments using\
                      \ (deptid)"
                    tables:
                      staff: ds_PASTE_THE_ID_HERE
                      departments: ds_PASTE_THE_OTHER_ID_HERE
      responses:
        "200":
          description: Finished
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
        "202":
          description: "Accepted, and not finished"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
        default:
          description: A refusal or a failure
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    get:
      summary: "List jobs, newest first"
      operationId: listJobs
      tags:
      - Jobs
      parameters:
      - description: The nextCursor of the page before.
        name: cursor
        in: query
        schema:
          type: string
      - description: "Only those that read this table, dataset or job."
        name: input
        in: query
        schema:
          type: string
      - description: "key:value. With several, a job must have them all."
        name: label
        in: query
        schema:
          type: array
          items:
            type: string
      - description: "The most to return; 100 by default. Fewer come where they are\
          \ large: follow nextCursor."
        name: limit
        in: query
        schema:
          format: int32
          maximum: 10000
          minimum: 1
          type: integer
      - description: "Only those submitted at or after this time, such as 2024-01-31T09:00:00Z,\
          \ or this day in UTC."
        name: since
        in: query
        schema:
          type: string
      - name: state
        in: query
        schema:
          $ref: "#/components/schemas/JobState"
      - name: type
        in: query
        schema:
          type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/JobList"
        default:
          description: A refusal or a failure
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/jobs/dry-run:
    post:
      summary: "Check a job, and run nothing"
      description: "Gives the result's columns, the engine and the stages. POST /v1/jobs?dryRun=true\
        \ does the same."
      operationId: dryRunJob
      tags:
      - Jobs
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/JobRequest"
            examples:
              word-count:
                summary: word-count
                description: "Counts the words in a text, or in a column of a table.\
                  \ The example suits samples/story.txt."
                value:
                  type: word-count
                  input: ds_PASTE_THE_ID_HERE
                  engine: auto
                  params:
                    lowercase: true
                    lettersOnly: true
                    keep: "-"
              top-n:
                summary: top-n
                description: Ranks the rows of each group and keeps the first n. The
                  example suits samples/temperatures.csv.
                value:
                  type: top-n
                  input: ds_PASTE_THE_ID_HERE
                  engine: auto
                  params:
                    groupBy:
                    - c1
                    orderBy:
                    - c2
                    "n": 5
              select:
                summary: select
                description: "Filters rows and computes columns, in the input's order\
                  \ or another. The example suits samples/employees.csv."
                value:
                  type: select
                  input: ds_PASTE_THE_ID_HERE
                  engine: auto
                  params:
                    columns:
                    - empname
                    - salary
              aggregate:
                summary: aggregate
                description: "Computes measures for each group of rows, or for all\
                  \ rows. The example suits samples/employees.csv."
                value:
                  type: aggregate
                  input: ds_PASTE_THE_ID_HERE
                  engine: auto
                  params:
                    groupBy:
                    - deptid
                    measures:
                    - count(*) as staff
                    - median(salary) as median
                    orderBy:
                    - median desc
              join:
                summary: join
                description: Pairs the rows of two tables whose keys are equal. The
                  example suits samples/employees.csv with samples/departments.csv.
                value:
                  type: join
                  input: ds_PASTE_THE_ID_HERE
                  engine: auto
                  params:
                    with: ds_PASTE_THE_OTHER_ID_HERE
                    "on":
                    - deptid
                    columns:
                    - empname
                    - deptname
              sql:
                summary: sql
                description: Answers a select statement over any number of tables.
                  The example suits samples/employees.csv.
                value:
                  type: sql
                  input: ds_PASTE_THE_ID_HERE
                  engine: auto
                  params:
                    query: "select empname, salary, rank() over (partition by deptid\
                      \ order by salary desc) from input where salary >= :least"
                    values:
                      least: 1000
              sql, into HDFS and without reuse:
                summary: "sql, into HDFS and without reuse"
                value:
                  type: sql
                  input: ds_PASTE_THE_ID_HERE
                  params:
                    query: select * from input
                  output:
                    path: /data/out/staff
                    mode: replace
                  reuse: false
              sql, into a table:
                summary: "sql, into a table"
                value:
                  type: sql
                  input: ds_PASTE_THE_ID_HERE
                  params:
                    query: select * from input
                  output:
                    table: staff
              sql, on two tables:
                summary: "sql, on two tables"
                value:
                  type: sql
                  params:
                    query: "select empname, deptname from staff join departments using\
                      \ (deptid)"
                    tables:
                      staff: ds_PASTE_THE_ID_HERE
                      departments: ds_PASTE_THE_OTHER_ID_HERE
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DryRun"
        default:
          description: A refusal or a failure
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/jobs/run:
    post:
      summary: "Run a job, and fetch its rows in the same call"
      description: "The body is a job's, and the options are those of its results.\
        \ Location names the job, which is deleted an hour after it is done unless\
        \ it has its own expiresAfterSeconds. A job that fails is a 422. Numbers are\
        \ exact, but Swagger UI and some JSON parsers round those of over 15 digits.\
        \ A job's export keeps every digit."
      operationId: runJob
      tags:
      - Jobs
      parameters:
      - description: "With equals: keep the rows that have that value in this column."
        name: column
        in: query
        schema:
          type: string
      - description: The nextCursor of the page before.
        name: cursor
        in: query
        schema:
          type: string
      - description: The value to look up.
        name: equals
        in: query
        schema:
          type: string
      - description: "The most to return; 100 by default. Fewer come where they are\
          \ large: follow nextCursor."
        name: limit
        in: query
        schema:
          format: int32
          maximum: 10000
          minimum: 1
          type: integer
      - description: Seconds to wait for the rows.
        name: wait
        in: query
        schema:
          format: int32
          default: 50
          maximum: 50
          minimum: 0
          type: integer
      - description: "Makes the call safe to repeat: the same key and request give\
          \ the same dataset or job, even if that has since failed or been cancelled.\
          \ To try again, use a new key."
        name: Idempotency-Key
        in: header
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/JobRequest"
            examples:
              word-count:
                summary: word-count
                description: "Counts the words in a text, or in a column of a table.\
                  \ The example suits samples/story.txt."
                value:
                  type: word-count
                  input: ds_PASTE_THE_ID_HERE
                  engine: auto
                  params:
                    lowercase: true
                    lettersOnly: true
                    keep: "-"
              top-n:
                summary: top-n
                description: Ranks the rows of each group and keeps the first n. The
                  example suits samples/temperatures.csv.
                value:
                  type: top-n
                  input: ds_PASTE_THE_ID_HERE
                  engine: auto
                  params:
                    groupBy:
                    - c1
                    orderBy:
                    - c2
                    "n": 5
              select:
                summary: select
                description: "Filters rows and computes columns, in the input's order\
                  \ or another. The example suits samples/employees.csv."
                value:
                  type: select
                  input: ds_PASTE_THE_ID_HERE
                  engine: auto
                  params:
                    columns:
                    - empname
                    - salary
              aggregate:
                summary: aggregate
                description: "Computes measures for each group of rows, or for all\
                  \ rows. The example suits samples/employees.csv."
                value:
                  type: aggregate
                  input: ds_PASTE_THE_ID_HERE
                  engine: auto
                  params:
                    groupBy:
                    - deptid
                    measures:
                    - count(*) as staff
                    - median(salary) as median
                    orderBy:
                    - median desc
              join:
                summary: join
                description: Pairs the rows of two tables whose keys are equal. The
                  example suits samples/employees.csv with samples/departments.csv.
                value:
                  type: join
                  input: ds_PASTE_THE_ID_HERE
                  engine: auto
                  params:
                    with: ds_PASTE_THE_OTHER_ID_HERE
                    "on":
                    - deptid
                    columns:
                    - empname
                    - deptname
              sql:
                summary: sql
                description: Answers a select statement over any number of tables.
                  The example suits samples/employees.csv.
                value:
                  type: sql
                  input: ds_PASTE_THE_ID_HERE
                  engine: auto
                  params:
                    query: "select empname, salary, rank() over (partition by deptid\
                      \ order by salary desc) from input where salary >= :least"
                    values:
                      least: 1000
              sql, into HDFS and without reuse:
                summary: "sql, into HDFS and without reuse"
                value:
                  type: sql
                  input: ds_PASTE_THE_ID_HERE
                  params:
                    query: select * from input
                  output:
                    path: /data/out/staff
                    mode: replace
                  reuse: false
              sql, into a table:
                summary: "sql, into a table"
                value:
                  type: sql
                  input: ds_PASTE_THE_ID_HERE
                  params:
                    query: select * from input
                  output:
                    table: staff
              sql, on two tables:
                summary: "sql, on two tables"
                value:
                  type: sql
                  params:
                    query: "select empname, deptname from staff join departments using\
                      \ (deptid)"
                    tables:
                      staff: ds_PASTE_THE_ID_HERE
                      departments: ds_PASTE_THE_OTHER_ID_HERE
      responses:
        "200":
          description: The first page
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
        "202":
          description: "No rows yet: the job, whose results can be waited for"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
        default:
          description: A refusal or a failure
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/jobs/{id}:
    get:
      summary: Get a job
      operationId: getJob
      tags:
      - Jobs
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      - description: Seconds to wait for it to finish. The answer comes as soon as
          it does.
        name: wait
        in: query
        schema:
          format: int32
          default: 0
          maximum: 50
          minimum: 0
          type: integer
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
        default:
          description: A refusal or a failure
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    delete:
      summary: Delete a finished job and its result
      operationId: deleteJob
      tags:
      - Jobs
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      responses:
        "204":
          description: No Content
        default:
          description: A refusal or a failure
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/jobs/{id}/cancel:
    post:
      summary: Cancel a job
      description: Repeatable. A finished job is left as it is.
      operationId: cancelJob
      tags:
      - Jobs
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
        default:
          description: A refusal or a failure
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/jobs/{id}/events:
    get:
      summary: Follow a job
      description: "Server-sent events: the job now, then at each change, ending after\
        \ its final state."
      operationId: followJob
      tags:
      - Jobs
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      responses:
        "200":
          description: Each event's data is the job
          content:
            text/event-stream:
              schema:
                type: string
        default:
          description: A refusal or a failure
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/jobs/{id}/export:
    get:
      summary: Download all of a job's rows as a file
      description: Its numbers are exact. The format is csv by default.
      operationId: exportResults
      tags:
      - Jobs
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      - description: "With equals: keep the rows that have that value in this column."
        name: column
        in: query
        schema:
          type: string
      - description: The value to look up.
        name: equals
        in: query
        schema:
          type: string
      - description: "For csv: false leaves out the ' before text that a spreadsheet\
          \ would run."
        name: escapeFormulas
        in: query
        schema:
          type: boolean
      - description: text is the layout of Hadoop's part files.
        name: format
        in: query
        schema:
          $ref: "#/components/schemas/ResultFormat"
      - description: "For csv: false leaves out the header."
        name: header
        in: query
        schema:
          type: boolean
      - description: Seconds to wait for it to finish. The answer comes as soon as
          it does.
        name: wait
        in: query
        schema:
          format: int32
          default: 0
          maximum: 50
          minimum: 0
          type: integer
      responses:
        "200":
          description: The whole result
          content:
            text/csv:
              schema:
                format: binary
                type: string
            application/x-ndjson:
              schema:
                format: binary
                type: string
            text/plain:
              schema:
                format: binary
                type: string
            application/vnd.apache.parquet:
              schema:
                format: binary
                type: string
        default:
          description: A refusal or a failure
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/jobs/{id}/logs:
    get:
      summary: Read the diagnostics and log tails kept for a job
      operationId: getLogs
      tags:
      - Jobs
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      responses:
        "200":
          description: OK
          content:
            text/plain; charset=UTF-8:
              schema:
                type: string
        default:
          description: A refusal or a failure
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/jobs/{id}/results:
    get:
      summary: Fetch a page of a job's rows
      description: "Numbers are exact, but Swagger UI and some JSON parsers round\
        \ those of over 15 digits. A job's export keeps every digit. With format,\
        \ or an Accept header that prefers another to JSON, this call is an export\
        \ too."
      operationId: getResults
      tags:
      - Jobs
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      - description: "With equals: keep the rows that have that value in this column."
        name: column
        in: query
        schema:
          type: string
      - description: The nextCursor of the page before.
        name: cursor
        in: query
        schema:
          type: string
      - description: The value to look up.
        name: equals
        in: query
        schema:
          type: string
      - description: "The most to return; 100 by default. Fewer come where they are\
          \ large: follow nextCursor."
        name: limit
        in: query
        schema:
          format: int32
          maximum: 10000
          minimum: 1
          type: integer
      - description: Seconds to wait for it to finish. The answer comes as soon as
          it does.
        name: wait
        in: query
        schema:
          format: int32
          default: 0
          maximum: 50
          minimum: 0
          type: integer
      responses:
        "200":
          description: A page
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
        default:
          description: A refusal or a failure
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/status:
    get:
      summary: "See which of PostgreSQL, HDFS, YARN and any metastore is away, and\
        \ why"
      operationId: getStatus
      tags:
      - Status
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ClusterStatus"
        default:
          description: A refusal or a failure
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/tables:
    get:
      summary: "List your tables and those that are shared with you, newest first"
      operationId: listTables
      tags:
      - Tables
      parameters:
      - description: The nextCursor of the page before.
        name: cursor
        in: query
        schema:
          type: string
      - description: "The most to return; 100 by default. Fewer come where they are\
          \ large: follow nextCursor."
        name: limit
        in: query
        schema:
          format: int32
          maximum: 10000
          minimum: 1
          type: integer
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TableList"
        default:
          description: A refusal or a failure
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/tables/{name}:
    put:
      summary: "Give a name to rows, or to a folder or a table in the warehouse that\
        \ is followed"
      description: "With none of source, path and hive, it changes only the description\
        \ and the readers."
      operationId: putTable
      tags:
      - Tables
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/TableRequest"
            examples:
              A dataset's rows:
                summary: A dataset's rows
                value:
                  source: ds_PASTE_THE_ID_HERE
              A folder, followed:
                summary: "A folder, followed"
                value:
                  path: /data/sales
                  options:
                    type:
                    - store:string
              A table of the metastore:
                summary: A table of the metastore
                value:
                  hive: default.sales
              Sharing it:
                summary: Sharing it
                value:
                  readers:
                  - '*'
      responses:
        "200":
          description: A table that existed
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Table"
        "201":
          description: A new table
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Table"
        "202":
          description: "The files are still being read. This is their dataset, and\
            \ the table changes as that becomes READY."
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Dataset"
        default:
          description: A refusal or a failure
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    get:
      summary: Get a table
      operationId: getTable
      tags:
      - Tables
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      - description: The owner of a table that is shared with you.
        name: owner
        in: query
        schema:
          type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Table"
        default:
          description: A refusal or a failure
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    delete:
      summary: Delete a table
      description: Jobs that have been submitted go on. Files that were found by path
        are never touched.
      operationId: deleteTable
      tags:
      - Tables
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      responses:
        "204":
          description: No Content
        default:
          description: A refusal or a failure
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/tables/{name}/rows:
    get:
      summary: "Read a table's rows, in the order in which they came"
      description: "Numbers are exact, but Swagger UI and some JSON parsers round\
        \ those of over 15 digits. A job's export keeps every digit."
      operationId: getTableRows
      tags:
      - Tables
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      - description: The nextCursor of the page before.
        name: cursor
        in: query
        schema:
          type: string
      - description: "The most to return; 100 by default. Fewer come where they are\
          \ large: follow nextCursor."
        name: limit
        in: query
        schema:
          format: int32
          maximum: 10000
          minimum: 1
          type: integer
      - description: The owner of a table that is shared with you.
        name: owner
        in: query
        schema:
          type: string
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
        default:
          description: A refusal or a failure
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    post:
      summary: Append an upload to a table
      description: It makes the table if there is none. The files are read as the
        table's earlier ones were.
      operationId: appendRows
      tags:
      - Tables
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
      - description: "Column names, in order. With them, the first row is data unless\
          \ it is plainly a header."
        name: column
        in: query
        schema:
          type: array
          items:
            type: string
      - description: "What comment lines start with, or the word none. By default,\
          \ lines that start with # and do not fit the table are comments."
        name: comment
        in: query
        schema:
          type: string
      - description: How to read 01/02/2024. Worked out by default.
        name: dateOrder
        in: query
        schema:
          $ref: "#/components/schemas/DateOrder"
      - description: "name:pattern, to read a column by a java.time pattern such as\
          \ dd/MMM/yyyy:HH:mm:ss Z."
        name: datePattern
        in: query
        schema:
          type: array
          items:
            type: string
      - description: The decimal mark. Worked out by default.
        name: decimal
        in: query
        schema:
          $ref: "#/components/schemas/DecimalMark"
      - description: "One character, the word tab, or the word spaces for any run\
          \ of them. Worked out by default."
        name: delimiter
        in: query
        schema:
          type: string
      - description: "Such as windows-1252. By default the body's charset, else the\
          \ byte-order mark, else UTF-8."
        name: encoding
        in: query
        schema:
          type: string
      - description: "How a quote is written inside a cell: twice, by default, or\
          \ as \\\"."
        name: escape
        in: query
        schema:
          $ref: "#/components/schemas/Escape"
      - description: Delete the dataset this long after it has been read.
        name: expiresAfterSeconds
        in: query
        schema:
          format: int32
          maximum: 315360000
          minimum: 0
          type: integer
      - description: "Whether nulls stand for the cells that a row lacks at its end,\
          \ and for the columns that a file lacks. False by default."
        name: fill
        in: query
        schema:
          type: boolean
      - description: "By default from the files' content if they are Parquet, ORC\
          \ or workbooks, else from their names, else text."
        name: format
        in: query
        schema:
          $ref: "#/components/schemas/Format"
      - description: "A dataset whose files to read again, with only the options given\
          \ now. Send no body."
        name: from
        in: query
        schema:
          type: string
      - description: Whether the first row holds names. Worked out by default.
        name: header
        in: query
        schema:
          type: boolean
      - description: "key:value, by which datasets can be listed."
        name: label
        in: query
        schema:
          type: array
          items:
            type: string
      - description: The dataset's name; the first file's by default. For a raw body
          it is also the file's name.
        name: name
        in: query
        schema:
          type: string
      - description: "More spellings of \"missing\", each for all columns or, as name:value,\
          \ for one. Numbers match by value."
        name: nullValue
        in: query
        schema:
          type: array
          items:
            type: string
      - description: "What a ragged row, a broken quote, or a cell that breaks a given\
          \ type, does. By default it fails the upload."
        name: onBadRow
        in: query
        schema:
          $ref: "#/components/schemas/OnBadRow"
      - description: "Files, folders or globs in HDFS to read, within the folders\
          \ that you have been granted. Send no body."
        name: path
        in: query
        schema:
          type: array
          items:
            type: string
      - description: "The quote character, or the word none. A double quote by default."
        name: quote
        in: query
        schema:
          type: string
      - description: "What a pair of quotes with nothing between is in a string column.\
          \ By default it is the empty string if the column also has bare empty cells,\
          \ and otherwise null."
        name: quotedEmpty
        in: query
        schema:
          $ref: "#/components/schemas/QuotedEmpty"
      - description: "In JSON, the path of the array that holds the rows, such as\
          \ $.items, or $ for the objects themselves. Worked out by default."
        name: rows
        in: query
        schema:
          type: string
      - description: The sheet of a workbook to read. By default the only one with
          data.
        name: sheet
        in: query
        schema:
          type: string
      - description: Lines to drop at the end. By default notes below the table are
          dropped.
        name: skipFooter
        in: query
        schema:
          format: int32
          maximum: 1000000
          minimum: 0
          type: integer
      - description: Lines to skip. By default a title above the table is skipped.
        name: skipRows
        in: query
        schema:
          format: int32
          maximum: 1000000
          minimum: 0
          type: integer
      - description: "What to do with a last row that is labelled as a total. By default\
          \ it is skipped if its figures are the columns' sums, and asked about if\
          \ not."
        name: totals
        in: query
        schema:
          $ref: "#/components/schemas/Totals"
      - description: Whether spaces around a cell are dropped. True by default.
        name: trim
        in: query
        schema:
          type: boolean
      - description: "name:type, to overrule inference. The types are integer, decimal,\
          \ date, time, timestamp, timestamptz, interval, boolean and string."
        name: type
        in: query
        schema:
          type: array
          items:
            type: string
      - description: "Makes the call safe to repeat: the same key and request add\
          \ their rows once."
        name: Idempotency-Key
        in: header
        schema:
          type: string
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: "#/components/schemas/Upload"
          application/octet-stream:
            schema:
              format: binary
              type: string
        required: false
      responses:
        "200":
          description: "The table, with the new rows"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Table"
        "202":
          description: "The files are still being read. This is their dataset, and\
            \ the table changes as that becomes READY."
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Dataset"
        default:
          description: A refusal or a failure
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/usage:
    get:
      summary: See how much you keep
      operationId: getUsage
      tags:
      - Status
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Usage"
        default:
          description: A refusal or a failure
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/webhook-secret:
    post:
      summary: Make a new secret
      description: "For a day, messages carry a signature by the one before as well."
      operationId: replaceWebhookSecret
      tags:
      - Webhooks
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WebhookSecret"
        default:
          description: A refusal or a failure
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    get:
      summary: Get the secret that your webhooks are signed with
      operationId: getWebhookSecret
      tags:
      - Webhooks
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WebhookSecret"
        default:
          description: A refusal or a failure
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
security:
- key: []
