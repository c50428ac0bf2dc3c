// Generated from the OpenAPI document by `npm run generate:client`.
export interface paths {
    "/v1/sessions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Sign a user in */
        post: operations["createSession"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sessions/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** End a session, with its requests, sockets, addresses and running turn */
        delete: operations["revokeSession"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/users/{userId}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Set a user's own model and limits */
        put: operations["setOverrides"];
        post?: never;
        /** Erase a user's sessions, chats and bytes */
        delete: operations["eraseUser"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/me": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The user's id, model, limits and accepted types */
        get: operations["getMe"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/me/session": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Sign out: end the caller's own session, with its sockets, addresses and running turn */
        delete: operations["endSession"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/conversations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The user's chats, newest first */
        get: operations["listConversations"];
        put?: never;
        /** Start a chat */
        post: operations["createConversation"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/conversations/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** One chat */
        get: operations["getConversation"];
        put?: never;
        post?: never;
        /** Delete a chat, with its messages and the bytes that nothing else uses */
        delete: operations["deleteConversation"];
        options?: never;
        head?: never;
        /** Rename a chat */
        patch: operations["updateConversation"];
        trace?: never;
    };
    "/v1/conversations/{id}/attachments": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** A chat's unsent attachments, oldest first */
        get: operations["listChatAttachments"];
        put?: never;
        /** Upload a file to a chat */
        post: operations["uploadAttachment"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/attachments/{id}/content": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Give a link its bytes */
        put: operations["putAttachmentContent"];
        post?: never;
        /** Take a sent file out of its chat, and keep every message */
        delete: operations["removeContent"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/attachments/{id}/reprocess": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Process an unsent file again, for the user's present model */
        post: operations["reprocessAttachment"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/attachments/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** One attachment. With `wait`, as soon as it is ready or has failed */
        get: operations["getAttachment"];
        put?: never;
        post?: never;
        /** Discard an unsent file */
        delete: operations["discardAttachment"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/attachments": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The user's unsent attachments in all chats, oldest first */
        get: operations["listAttachments"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/files": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The user's ready files, each once, newest first */
        get: operations["listFiles"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/attachments/{id}/text": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** A file's text, all of it */
        get: operations["getText"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/attachments/{id}/search": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Where a phrase occurs in the whole file */
        get: operations["searchText"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/attachments/{id}/url": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Mint a short-lived address for the bytes */
        get: operations["mintAddress"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/attachments/{id}/tables": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The tables that a query can read in a file */
        get: operations["listTables"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/attachments/{id}/query": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Run a read-only SELECT over all rows of a file's tables */
        post: operations["querySheet"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/conversations/{id}/query": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Run a read-only SELECT over several of a chat's files */
        post: operations["queryFiles"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/conversations/{id}/search": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Search all of a chat's sent files, best match first */
        get: operations["searchChat"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/attachments/{id}/outline": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** A file's headings, slides or sheets */
        get: operations["getOutline"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/attachments/{id}/quote": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Check a quote against the file, and say where it stands */
        get: operations["findQuote"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/files/{address}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The bytes behind a minted address */
        get: operations["download"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/conversations/{id}/resources": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** A chat's files, sent or not, oldest first */
        get: operations["listResources"];
        put?: never;
        /** Add data URLs, ACP and MCP blocks, links and earlier files to a chat */
        post: operations["addResources"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/conversations/{id}/resources/{resourceId}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** One file, by its `resourceId` */
        get: operations["getResource"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/conversations/{id}/resources/{resourceId}/data-url": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The pixels that a model is sent, checked against their hash */
        get: operations["getDataUrl"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/conversations/{id}/messages": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** A chat's messages, oldest first */
        get: operations["listMessages"];
        put?: never;
        post?: never;
        /** Remove a message and all later ones, and return their files to unsent */
        delete: operations["rewindMessages"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/conversations/{id}/fork": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Copy a chat up to a message, with its sent files */
        post: operations["forkConversation"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/conversations/{id}/turns": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Send a message, and stream the model's answer */
        post: operations["startTurn"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/conversations/{id}/turn": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The running turn's stream, from its start */
        get: operations["resumeTurn"];
        put?: never;
        post?: never;
        /** Stop the running turn, if there is one. What the model has said is kept */
        delete: operations["stopTurn"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/conversations/{id}/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** What the model would get of a message's files. Nothing is sent */
        post: operations["previewMessage"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/conversations/{id}/render": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** The file parts and tools for a host's own model call */
        post: operations["renderMessages"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/conversations/{id}/tools/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Run a tool call of a host's own model */
        post: operations["runTool"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/conversations/{id}/mcp": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** The chat's tools as an MCP server, over Streamable HTTP and without sessions */
        post: operations["serveMcp"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        NewSession: {
            /** @description The host's own id for the user */
            userId: string;
            /**
             * @description Only a session with `agent` may use chats and files
             * @default [
             *       "agent"
             *     ]
             */
            permissions?: string[];
            /**
             * @description Someone else is signed in as the user. Such a session is refused everywhere
             * @default false
             */
            impersonated?: boolean;
            /**
             * @description How long the session lasts
             * @default 43200
             */
            ttlSeconds?: number;
            /** @description The only chats that the token reaches, with their files. Without it, all of the user's */
            conversationIds?: string[];
        };
        Session: {
            /**
             * Format: uuid
             * @description For revoking it
             */
            id: string;
            /** @description The bearer token for the user's calls. It is shown only this once */
            token: string;
            /** @description The host's own id for the user */
            userId: string;
            /**
             * Format: date-time
             * @description When it ends by itself
             */
            expiresAt: string;
        };
        /** @description One that is left out stays as it is, and null clears it */
        Overrides: {
            /** @description A name in MODELS */
            model?: string | null;
            /** @description The largest file, in MiB */
            maxAttachmentMb?: number | null;
            /** @description The most files in one message */
            maxAttachmentsPerMessage?: number | null;
        };
        User: {
            /** @description A name in MODELS */
            model?: string | null;
            /** @description The largest file, in MiB */
            maxAttachmentMb?: number | null;
            /** @description The most files in one message */
            maxAttachmentsPerMessage?: number | null;
            /** @description The host's own id for the user */
            userId: string;
        };
        Abilities: {
            /** @description Attache can call the model. False when the host calls its own */
            turns: boolean;
            /** @description The model is known to see */
            vision: boolean;
            /** @description Pictures are admitted: the model sees, or another describes them */
            pictures: boolean;
            /** @description The model is given tools, and so can get what its prompt leaves out */
            tools: boolean;
        };
        Limits: {
            /** @description The largest file, in MiB */
            maxAttachmentMb: number;
            /** @description Unsent pending and ready files in one chat */
            maxAttachmentsPerMessage: number;
            /** @description Unsent files in all of the user's chats */
            unsentFiles: number;
            /** @description All distinct files together, in MiB */
            userStorageMb: number;
            /** @description File text that one message carries */
            historyChars: number;
            /** @description Text in one prompt */
            contextChars: number;
            /** @description Page pictures sent of one file */
            maxScanPages: number;
            /** @description Pictures in one request to the model */
            maxPictures: number;
        };
        Me: {
            /** @description The host's own id for the user */
            userId: string;
            /** @description The name of the user's model */
            model: string;
            /** @description What works with that model */
            abilities: components["schemas"]["Abilities"];
            /** @description The limits that hold for this user */
            limits: components["schemas"]["Limits"];
            /** @description The media types that can be read. Any other plain text can be too */
            acceptedTypes: string[];
        };
        NewConversation: {
            /** @description What the user calls the chat */
            title?: string | null;
            /** @description The host's own id for the chat */
            externalId?: string | null;
        };
        Conversation: {
            /**
             * Format: uuid
             * @description Its id
             */
            id: string;
            /** @description What the user calls the chat */
            title: string | null;
            /** @description The host's own id for the chat */
            externalId: string | null;
            /**
             * Format: uuid
             * @description The chat that it was forked from
             */
            parentId: string | null;
            /** @description Whether a turn is running */
            busy: boolean;
            /**
             * Format: date-time
             * @description When it was made
             */
            createdAt: string;
            /**
             * Format: date-time
             * @description When it last changed, as by a message, a file or a new title
             */
            activeAt: string;
        };
        ConversationList: {
            /** @description The items of this page */
            items: components["schemas"]["Conversation"][];
            /** @description Pass it as `cursor` for the next page. Null on the last */
            nextCursor: string | null;
        };
        ConversationChanges: {
            /** @description What the user calls the chat */
            title?: string | null;
        };
        /** @description Something that a file's text lacks or may have wrong */
        FileWarning: {
            /**
             * @description The kind of trouble
             * @enum {string}
             */
            code: "damaged" | "hidden_content" | "tracked_changes" | "encoding_guessed" | "not_read";
            /** @description A sentence for the user. The model is told the same */
            detail: string;
        };
        /** @description A file in a chat */
        Attachment: {
            /**
             * Format: uuid
             * @description Its id
             */
            id: string;
            /**
             * Format: uuid
             * @description Its chat
             */
            conversationId: string;
            /**
             * Format: uuid
             * @description The message that it went with. Null until it is sent
             */
            messageId: string | null;
            /**
             * Format: uuid
             * @description The mail or zip that it lies in. Null unless it is a member of one
             */
            parentId: string | null;
            /** @description Its short name within the chat, which the model uses. It survives a fork */
            resourceId: string;
            /** @description A label only, made safe to show */
            filename: string;
            /**
             * @description From the content
             * @enum {string}
             */
            kind: "image" | "pdf" | "sheet" | "document" | "text" | "mail" | "archive" | "link";
            /** @description From the content. A link's is as its sender gave it */
            mimeType: string | null;
            /** @description Of the original. A link's is as its sender gave it */
            sizeBytes: number | null;
            /** @description Of the original, in hex */
            contentSha256: string | null;
            /**
             * @description `pending`, and then `ready` or `failed`
             * @enum {string}
             */
            status: "pending" | "ready" | "failed";
            /** @description Grows with each change: keep the copy with the highest */
            version: number;
            /**
             * @description Why it failed
             * @enum {string|null}
             */
            error: "unreadable" | "password_protected" | "too_large" | "quota_exceeded" | "no_vision_model" | "model_error" | "timeout" | "crashed" | null;
            /** @description A sentence for the user that names the limit which a failed mail or zip passed */
            errorDetail: string | null;
            /** @description A ready picture or scan that has no text: the model is shown it as pixels */
            pixels: boolean;
            /** @description A PDF's page count */
            pages: number | null;
            /** @description Those of a PDF's pages read so far, from 1, that have no text layer */
            pixelPages: number[];
            /** @description A picture's upright width */
            width: number | null;
            /** @description A picture's upright height */
            height: number | null;
            /** @description A picture's count of frames or pages */
            frames: number | null;
            /** @description What a text file was read as */
            encoding: string | null;
            /** @description How much text is ready for a message */
            textChars: number;
            /** @description Whether the file holds more text than that */
            truncated: boolean;
            /** @description A link's address */
            uri: string | null;
            /** @description False when there are no bytes */
            rehydratable: boolean;
            /** @description What the text lacks or may have wrong */
            warnings: components["schemas"]["FileWarning"][];
            /** @description Whether the user took it out of the chat after sending it. Only its name is left */
            removed: boolean;
            /** @description The upload's `Idempotency-Key`, by which a client knows its own upload */
            idempotencyKey: string | null;
            /**
             * Format: date-time
             * @description When it was added
             */
            createdAt: string;
        };
        AttachmentList: {
            /** @description The items of this page */
            items: components["schemas"]["Attachment"][];
            /** @description Pass it as `cursor` for the next page. Null on the last */
            nextCursor: string | null;
        };
        Text: {
            /** @description A stretch of the whole text */
            text: string;
            /** @description Where the whole text goes on. Null at its end */
            nextOffset: number | null;
        };
        Hit: {
            /** @description Where the phrase starts in the whole text */
            offset: number;
            /** @description Its page or sheet, from 1 */
            page: number | null;
            /** @description The phrase with the text around it */
            excerpt: string;
        };
        Findings: {
            /** @description In the order of the text */
            items: components["schemas"]["Hit"][];
            /** @description Whether the phrase occurs in more places than these */
            truncated: boolean;
            /** @description Pages that OCR has not read yet, or could not read */
            unsearchedPages: number[];
        };
        Address: {
            /** @description Needs no header. It ends with the session, too */
            url: string;
            /**
             * Format: date-time
             * @description When it stops working
             */
            expiresAt: string;
        };
        TableColumn: {
            /** @description Its name in SQL */
            name: string;
            /** @description INTEGER, REAL, BOOLEAN, TEXT, AMBIGUOUS TEXT, or empty for mixed values */
            type: string;
        };
        Table: {
            /** @description Its name in SQL */
            name: string;
            /** @description From left to right */
            columns: components["schemas"]["TableColumn"][];
            /** @description How many rows it has */
            rows: number;
            /** @description The pages or slides that it is on, or the position of its sheet */
            pages: number[];
        };
        Tables: {
            /** @description In the order of the file */
            items: components["schemas"]["Table"][];
        };
        Query: {
            /** @description One SELECT in SQLite's dialect. A sheet is a table of its name, a CSV is `data`, and a document has `table_1` and so on */
            sql: string;
        };
        QueryResult: {
            /** @description The names of the columns */
            columns: string[];
            /** @description Each row as an array */
            rows: ((string | number | boolean) | null)[][];
            /** @description Whether the result has more rows than these */
            truncated: boolean;
            /** @description Where the tables that were read differ from their sheets. Show these with the rows */
            notes?: string[];
        };
        ChatQuery: {
            /** @description One SELECT in SQLite's dialect. A sheet is a table of its name, a CSV is `data`, and a document has `table_1` and so on */
            sql: string;
            /** @description The files of this chat to read. Their tables are `"RESOURCE_ID"."NAME"` */
            resourceIds: string[];
            /**
             * @description Gives the whole result as a file of this format
             * @enum {string}
             */
            format?: "csv" | "xlsx";
        };
        /** @description A page or passage that matches */
        ChatHit: {
            /** @description The file's short name */
            resourceId: string;
            /** @description Its page or sheet, from 1 */
            page: number | null;
            /** @description Where the match starts in the file's whole text */
            offset: number;
            /** @description The match with the text around it */
            excerpt: string;
        };
        /** @description A file that was not searched, or not all of it */
        Unsearched: {
            /** @description The file's short name */
            resourceId: string;
            /** @description The pages that OCR has not read yet, or could not read. Null if none of the file was searched */
            pages: number[] | null;
            /** @description The pictures inside it that OCR has not read yet */
            pictures: number[];
        };
        ChatFindings: {
            /** @description Best first */
            hits: components["schemas"]["ChatHit"][];
            /** @description Pass it as `cursor` for the next page. Null on the last */
            nextCursor: string | null;
            /** @description What the hits do not cover */
            unsearched: components["schemas"]["Unsearched"][];
        };
        OutlineItem: {
            /** @description A heading, or the name of a slide or sheet */
            title: string;
            /** @description From 1 */
            level: number;
            /** @description Its page or sheet, from 1 */
            page: number | null;
            /** @description The number printed on that page, where it differs */
            printedPage?: string;
            /** @description Where it starts in the whole text */
            offset: number;
        };
        Outline: {
            /** @description In the order of the text */
            items: components["schemas"]["OutlineItem"][];
        };
        /** @description A part of a page's picture, in fractions, from its top left corner */
        PageBox: {
            /** @description Its left edge */
            x: number;
            /** @description Its top edge */
            y: number;
            /** @description Its width */
            width: number;
            /** @description Its height */
            height: number;
        };
        Quote: {
            /** @description Whether the file has these words */
            found: boolean;
            /** @description The page or sheet on which they start */
            page: number | null;
            /** @description Where they start in the whole text */
            offset: number | null;
            /** @description Their length in the whole text */
            length: number | null;
            /** @description Where they stand on a PDF's page. Empty for a scan and for other files */
            boxes: components["schemas"]["PageBox"][];
        };
        NewResources: {
            /** @description All are added, or none */
            items: ({
                /** @enum {string} */
                type: "image";
                /** @description Its file name */
                name?: string | null;
                /** @description The bytes, as a data URL in base64 */
                dataUrl?: string;
                /** @description The same as `dataUrl` */
                data_url?: string;
                /** @description The bytes in base64, as ACP and MCP send them */
                data?: string;
                /** @description Ignored: the type is told from the bytes */
                mimeType?: string | null;
                /** @description Ignored: the bytes are counted */
                sizeBytes?: number | null;
            } | {
                /** @enum {string} */
                type: "resource_link";
                /** @description A `file://` URI under LOCAL_LINK_ROOTS is copied. Any other is never fetched */
                uri: string;
                /** @description Its file name */
                name?: string | null;
                /** @description Its type, kept for a link without bytes */
                mimeType?: string | null;
                /** @description Its size in bytes, kept for a link without bytes */
                size?: number | null;
            } | {
                /** @enum {string} */
                type: "attachment";
                /** @description A ready file in any of the user's chats. Nothing is copied or read again */
                id: string;
            })[];
        };
        Resource: {
            /**
             * Format: uuid
             * @description Its id
             */
            id: string;
            /**
             * Format: uuid
             * @description Its chat
             */
            conversationId: string;
            /**
             * Format: uuid
             * @description The message that it went with. Null until it is sent
             */
            messageId: string | null;
            /**
             * Format: uuid
             * @description The mail or zip that it lies in. Null unless it is a member of one
             */
            parentId: string | null;
            /** @description Its short name within the chat, which the model uses. It survives a fork */
            resourceId: string;
            /** @description A label only, made safe to show */
            filename: string;
            /**
             * @description From the content
             * @enum {string}
             */
            kind: "image" | "pdf" | "sheet" | "document" | "text" | "mail" | "archive" | "link";
            /** @description From the content. A link's is as its sender gave it */
            mimeType: string | null;
            /** @description Of the original. A link's is as its sender gave it */
            sizeBytes: number | null;
            /** @description Of the original, in hex */
            contentSha256: string | null;
            /**
             * @description `pending`, and then `ready` or `failed`
             * @enum {string}
             */
            status: "pending" | "ready" | "failed";
            /** @description Grows with each change: keep the copy with the highest */
            version: number;
            /**
             * @description Why it failed
             * @enum {string|null}
             */
            error: "unreadable" | "password_protected" | "too_large" | "quota_exceeded" | "no_vision_model" | "model_error" | "timeout" | "crashed" | null;
            /** @description A sentence for the user that names the limit which a failed mail or zip passed */
            errorDetail: string | null;
            /** @description A ready picture or scan that has no text: the model is shown it as pixels */
            pixels: boolean;
            /** @description A PDF's page count */
            pages: number | null;
            /** @description Those of a PDF's pages read so far, from 1, that have no text layer */
            pixelPages: number[];
            /** @description A picture's upright width */
            width: number | null;
            /** @description A picture's upright height */
            height: number | null;
            /** @description A picture's count of frames or pages */
            frames: number | null;
            /** @description What a text file was read as */
            encoding: string | null;
            /** @description How much text is ready for a message */
            textChars: number;
            /** @description Whether the file holds more text than that */
            truncated: boolean;
            /** @description A link's address */
            uri: string | null;
            /** @description False when there are no bytes */
            rehydratable: boolean;
            /** @description What the text lacks or may have wrong */
            warnings: components["schemas"]["FileWarning"][];
            /** @description Whether the user took it out of the chat after sending it. Only its name is left */
            removed: boolean;
            /** @description The upload's `Idempotency-Key`, by which a client knows its own upload */
            idempotencyKey: string | null;
            /**
             * Format: date-time
             * @description When it was added
             */
            createdAt: string;
            /** @description The compact text that stands for it in a prompt */
            rendered: string;
        };
        ResourceList: {
            /** @description The items of this page */
            items: components["schemas"]["Resource"][];
            /** @description Pass it as `cursor` for the next page. Null on the last */
            nextCursor: string | null;
            /** @description The same for all items of this page, as one block */
            rendered: string;
        };
        DataUrl: {
            /** @description The pixels that a model is sent */
            dataUrl: string;
        };
        /** @description What the model was given of one file */
        FileReport: {
            /** @description The file's short name */
            resourceId: string;
            /**
             * @description A file that goes as both text and pixels counts as `text`
             * @enum {string}
             */
            sentAs: "text" | "pixels" | "descriptor";
            /** @description The file's own characters, without labels */
            chars: number;
            /** @description Whether the file holds more text than that */
            truncated: boolean;
            /** @description Pages and frames that are only pixels, and went neither as a picture nor as text */
            pagesNotShown: number[];
            /** @description The pages whose text is in the prompt, in whole or in part */
            pages: number[];
            /** @description The pages that went as pixels */
            pagesShown: number[];
            /** @description What the model was warned of */
            warnings: components["schemas"]["FileWarning"][];
            /** @description Set if not all of the file could be searched for the message, as it was still being read */
            stillReading?: boolean;
        };
        ToolCall: {
            /** @description The tool's name */
            name: string;
            /** @description As the model wrote it */
            input: {
                [key: string]: unknown;
            };
            /** @description Whether the model got an error for it */
            isError: boolean;
            /** @description How much of the answer's `text` came before the call, in UTF-16 units */
            textOffset: number;
        };
        /** @description The tokens of all of a turn's model calls */
        Usage: {
            /** @description Cached ones included */
            inputTokens: number;
            /** @description Reasoning included */
            outputTokens: number;
        };
        Message: {
            /**
             * Format: uuid
             * @description Its id
             */
            id: string;
            /** @description The host's own key, for a message that came through /render */
            key: string | null;
            /**
             * @description A notice is for the user alone: the model never sees it
             * @enum {string}
             */
            role: "user" | "assistant" | "notice";
            /** @description Empty for a message that the host keeps itself */
            text: string;
            /**
             * @description A notice's code
             * @enum {string|null}
             */
            code: "pictures_refused" | "pictures_not_seen" | "model_error" | "interrupted" | "answer_cut" | "context_small" | null;
            /** @description The files that were sent with it */
            attachments: components["schemas"]["Attachment"][];
            /** @description For a user message, what the model was given of the chat's files in its turn */
            report: components["schemas"]["FileReport"][] | null;
            /** @description The tools that an answer used, in order */
            toolCalls: components["schemas"]["ToolCall"][];
            /** @description Whether the user stopped this answer before its end */
            stopped: boolean;
            /** @description For an answer, where the provider tells */
            usage: components["schemas"]["Usage"] | null;
            /**
             * Format: date-time
             * @description When it was stored
             */
            createdAt: string;
        };
        MessageList: {
            /** @description The items of this page */
            items: components["schemas"]["Message"][];
            /** @description Pass it as `cursor` for the next page. Null on the last */
            nextCursor: string | null;
        };
        NewFork: {
            /** @description The `id` or `key` of the last message to copy. Without it, all are */
            toMessageId?: string | null;
            /** @description The fork's title. Without it, the chat's own */
            title?: string;
            /** @description The host's own id for the fork */
            externalId?: string | null;
        };
        NewTurn: {
            /**
             * @description The user's words. Files alone are fine
             * @default
             */
            text?: string;
            /**
             * @description Ready, unsent files of this chat, in order
             * @default []
             */
            attachmentIds?: string[];
            /** @description A message's id. It and all later ones are replaced by this one, whose files may be theirs. A refusal changes nothing */
            replaceFrom?: string | null;
        };
        /** @description The next message of a chat */
        Draft: {
            /**
             * @description The user's words. Files alone are fine
             * @default
             */
            text?: string;
            /**
             * @description Ready, unsent files of this chat, in order
             * @default []
             */
            attachmentIds?: string[];
        };
        PreviewPart: {
            /**
             * @description What the model gets here
             * @enum {string}
             */
            type: "text" | "picture";
            /** @description The text, with its labels and notes */
            text?: string;
            /** @description The picture's page: mint its address with `variant=model` */
            page?: number;
            /** @description Set for a picture inside a document: give it as `picture` instead */
            picture?: number;
        };
        FilePreview: {
            /** @description The file's short name */
            resourceId: string;
            /**
             * @description A file that goes as both text and pixels counts as `text`
             * @enum {string}
             */
            sentAs: "text" | "pixels" | "descriptor";
            /** @description The file's own characters, without labels */
            chars: number;
            /** @description Whether the file holds more text than that */
            truncated: boolean;
            /** @description Pages and frames that are only pixels, and went neither as a picture nor as text */
            pagesNotShown: number[];
            /** @description The pages whose text is in the prompt, in whole or in part */
            pages: number[];
            /** @description The pages that went as pixels */
            pagesShown: number[];
            /** @description What the model was warned of */
            warnings: components["schemas"]["FileWarning"][];
            /** @description Set if not all of the file could be searched for the message, as it was still being read */
            stillReading?: boolean;
            /**
             * Format: uuid
             * @description The file's id
             */
            attachmentId: string;
            /** @description Exactly what the model would get of it */
            parts: components["schemas"]["PreviewPart"][];
        };
        Preview: {
            /** @description The file text that one message carries to the user's model */
            budgetChars: number;
            /** @description In the order given */
            files: components["schemas"]["FilePreview"][];
        };
        HostMessage: {
            /** @description The host's own id for the message */
            key: string;
            /** @description The user's words, by which the passages and figures of long files are chosen. They are not stored */
            text?: string;
            /**
             * @description Its files, by `id` or `resourceId`. Any that is unsent has to be ready
             * @default []
             */
            attachmentIds?: string[];
        };
        RenderRequest: {
            /**
             * @description The shape of the parts
             * @enum {string}
             */
            format: "openai-chat" | "openai-responses" | "anthropic" | "ai-sdk";
            /** @description Whether the model sees. Without it, the user's model decides */
            vision?: boolean;
            /** @description The model's room for text, where that is less than CONTEXT_CHARS */
            contextChars?: number;
            /** @description The host's user messages, oldest first. The last is the current one, and only it gets pixels */
            messages: components["schemas"]["HostMessage"][];
            /**
             * @description Leave the files unsent
             * @default false
             */
            dryRun?: boolean;
            /**
             * @description Shrink the oldest files, if need be, so that `toolBudget` holds two results
             * @default false
             */
            keepToolBudget?: boolean;
        };
        RenderedMessage: {
            /** @description The host's own id for the message */
            key: string;
            /**
             * Format: uuid
             * @description The message that stands for it here. Null until a call without `dryRun`
             */
            messageId: string | null;
            /** @description Its files, to go before the user's words in the message's content */
            parts: {
                [key: string]: unknown;
            }[];
            /** @description Those of its `attachmentIds` that are gone. Its parts tell the model so */
            missing: string[];
        };
        /** @description What the tool results of a turn may still take */
        ToolBudget: {
            /** @description Characters of text */
            chars: number;
            /** @description Tokens, by an estimate */
            tokens: number;
            /** @description Pictures */
            pictures: number;
            /** @description Their size in base64 */
            pictureBytes: number;
        };
        Rendered: {
            /** @description One for each that was given */
            messages: components["schemas"]["RenderedMessage"][];
            /** @description To add to the system prompt */
            instructions: string;
            /** @description The request's tools */
            tools: {
                [key: string]: unknown;
            }[];
            /** @description What the model is given of each file */
            report: components["schemas"]["FileReport"][];
            /** @description To pass as `budget` with the turn's first tool call */
            toolBudget: components["schemas"]["ToolBudget"];
        };
        ToolRequest: {
            /**
             * @description The shape of the parts
             * @enum {string}
             */
            format: "openai-chat" | "openai-responses" | "anthropic" | "ai-sdk";
            /** @description Whether the model sees. Without it, the user's model decides */
            vision?: boolean;
            /** @description The model's room for text, where that is less than CONTEXT_CHARS */
            contextChars?: number;
            /** @description The model's arguments */
            input: {
                [key: string]: unknown;
            };
            /** @description `toolBudget` from /render, and then the last result's `budget`. Without it, only each result is limited */
            budget?: components["schemas"]["ToolBudget"];
        };
        ToolResult: {
            /** @description The tool result's content */
            parts: {
                [key: string]: unknown;
            }[];
            /** @description Whether the parts tell the model of an error */
            isError: boolean;
            /** @description What is left of the `budget` that was passed */
            budget?: components["schemas"]["ToolBudget"];
        };
        Health: {
            /**
             * @description Always ok
             * @enum {string}
             */
            status: "ok";
        };
        /**
         * @description Stable, for programs
         * @enum {string}
         */
        ProblemCode: "session_gone" | "impersonated" | "forbidden" | "rate_limited" | "not_found" | "invalid_args" | "file_unreadable" | "empty_file" | "too_large" | "unsupported_type" | "unsupported_encoding" | "no_vision_model" | "too_many" | "quota_exceeded" | "already_sent" | "not_ready" | "still_reading" | "unreadable" | "resource_missing" | "range_not_satisfiable" | "empty_message" | "message_too_long" | "no_model" | "invalid_attachments" | "conversation_busy" | "storage_unavailable" | "unavailable" | "internal_error";
        /** @description An error, as in RFC 9457 */
        Problem: {
            /** @description Always about:blank: tell problems apart by `code` */
            type: string;
            /** @description The HTTP status's name */
            title: string;
            /** @description The HTTP status */
            status: number;
            /** @description Stable, for programs */
            code: components["schemas"]["ProblemCode"];
            /** @description What to do about it, for people */
            detail: string;
            /**
             * @description For `too_many`: which cap
             * @enum {string}
             */
            limit?: "per_message" | "unsent_files";
        };
        /** @description What the WebSocket at /v1/ws sends */
        SocketEvent: {
            /** @enum {string} */
            event: "subscribed";
            data: {
                /** Format: uuid */
                conversationId: string;
                attachments: components["schemas"]["Attachment"][];
            };
        } | {
            /** @enum {string} */
            event: "error";
            data: {
                /** Format: uuid */
                conversationId: string;
                code: components["schemas"]["ProblemCode"];
            };
        } | {
            /** @enum {string} */
            event: "attachment.added";
            data: {
                /** Format: uuid */
                conversationId: string;
                /** Format: uuid */
                attachmentId: string;
                /** @enum {string} */
                status: "pending" | "ready" | "failed";
                version: number;
            };
        } | {
            /** @enum {string} */
            event: "attachment.processed";
            data: {
                /** Format: uuid */
                conversationId: string;
                /** Format: uuid */
                attachmentId: string;
                /** @enum {string} */
                status: "pending" | "ready" | "failed";
                version: number;
            };
        } | {
            /** @enum {string} */
            event: "attachment.detached";
            data: {
                /** Format: uuid */
                conversationId: string;
                /** Format: uuid */
                attachmentId: string;
                /** @enum {string} */
                status: "pending" | "ready" | "failed";
                version: number;
            };
        } | {
            /** @enum {string} */
            event: "attachment.removed";
            data: {
                /** Format: uuid */
                conversationId: string;
                /** Format: uuid */
                attachmentId: string;
                /** @enum {string} */
                status: "pending" | "ready" | "failed";
                version: number;
            };
        } | {
            /** @enum {string} */
            event: "attachment.progress";
            data: {
                /** Format: uuid */
                conversationId: string;
                /** Format: uuid */
                attachmentId: string;
                done: number;
                total: number;
            };
        } | {
            /** @enum {string} */
            event: "attachment.discarded";
            data: {
                /** Format: uuid */
                conversationId: string;
                /** Format: uuid */
                attachmentId: string;
            };
        } | {
            /** @enum {string} */
            event: "message.created";
            data: {
                /** Format: uuid */
                conversationId: string;
                /** Format: uuid */
                messageId: string;
            };
        } | {
            /** @enum {string} */
            event: "messages.removed";
            data: {
                /** Format: uuid */
                conversationId: string;
                /** Format: uuid */
                messageId: string;
            };
        } | {
            /** @enum {string} */
            event: "turn.ended";
            data: {
                /** Format: uuid */
                conversationId: string;
                /** Format: uuid */
                messageId: string;
            };
        } | {
            /** @enum {string} */
            event: "conversation.deleted";
            data: {
                /** Format: uuid */
                conversationId: string;
            };
        };
        /** @description A turn's `data-report` part. `messageId` is that of the user's message */
        TurnReport: {
            /** Format: uuid */
            messageId: string;
            report: components["schemas"]["FileReport"][];
        };
        /** @description A turn's `data-notice` part */
        TurnNotice: {
            /** Format: uuid */
            messageId: string;
            /** @enum {string} */
            code: "pictures_refused" | "pictures_not_seen" | "model_error" | "interrupted" | "answer_cut" | "context_small";
            text: string;
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    createSession: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewSession"];
            };
        };
        responses: {
            /** @description Success */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Session"];
                };
            };
        };
    };
    revokeSession: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    setOverrides: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The host's own id for the user */
                userId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /** @example {} */
                "application/json": components["schemas"]["Overrides"];
            };
        };
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["User"];
                };
            };
        };
    };
    eraseUser: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The host's own id for the user */
                userId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    getMe: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Me"];
                };
            };
        };
    };
    endSession: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    listConversations: {
        parameters: {
            query?: {
                /** @description The `nextCursor` of the page before */
                cursor?: number;
                /** @description How many items to give at most */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ConversationList"];
                };
            };
        };
    };
    createConversation: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /** @example {} */
                "application/json": components["schemas"]["NewConversation"];
            };
        };
        responses: {
            /** @description The user's existing chat with that `externalId` */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Conversation"];
                };
            };
            /** @description Success */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Conversation"];
                };
            };
        };
    };
    getConversation: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Conversation"];
                };
            };
        };
    };
    deleteConversation: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    updateConversation: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /** @example {} */
                "application/json": components["schemas"]["ConversationChanges"];
            };
        };
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Conversation"];
                };
            };
        };
    };
    listChatAttachments: {
        parameters: {
            query?: {
                /** @description The `nextCursor` of the page before */
                cursor?: number;
                /** @description How many items to give at most */
                limit?: number;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AttachmentList"];
                };
            };
        };
    };
    uploadAttachment: {
        parameters: {
            query?: never;
            header?: {
                /** @description A repeat in this chat gives the same attachment */
                "idempotency-key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "multipart/form-data": {
                    /** Format: binary */
                    file: string;
                    /**
                     * @description A text file's encoding, where the one detected would be wrong
                     * @example
                     */
                    encoding?: string;
                };
            };
        };
        responses: {
            /** @description Success */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Attachment"];
                };
            };
        };
    };
    putAttachmentContent: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "multipart/form-data": {
                    /** Format: binary */
                    file: string;
                    /**
                     * @description A text file's encoding, where the one detected would be wrong
                     * @example
                     */
                    encoding?: string;
                };
            };
        };
        responses: {
            /** @description Success */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Attachment"];
                };
            };
        };
    };
    removeContent: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    reprocessAttachment: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Attachment"];
                };
            };
        };
    };
    getAttachment: {
        parameters: {
            query?: {
                /** @description Seconds to wait for a pending file to be ready or to fail */
                wait?: number;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Attachment"];
                };
            };
        };
    };
    discardAttachment: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    listAttachments: {
        parameters: {
            query?: {
                /** @description The `nextCursor` of the page before */
                cursor?: number;
                /** @description How many items to give at most */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AttachmentList"];
                };
            };
        };
    };
    listFiles: {
        parameters: {
            query?: {
                /** @description The `nextCursor` of the page before */
                cursor?: number;
                /** @description How many items to give at most */
                limit?: number;
                /** @description A part of the name, in any case */
                q?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AttachmentList"];
                };
            };
        };
    };
    getText: {
        parameters: {
            query?: {
                /** @description Where to start in the whole text, in UTF-16 units */
                offset?: number;
                /** @description How many characters to give at most */
                limit?: number;
                /** @description Give only this page of a PDF, or this sheet of a workbook, from 1 */
                page?: number;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Text"];
                };
            };
        };
    };
    searchText: {
        parameters: {
            query: {
                /** @description The phrase. Case and line breaks are ignored */
                q: string;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Findings"];
                };
            };
        };
    };
    mintAddress: {
        parameters: {
            query?: {
                /** @description A PDF's page or a picture's frame, from 1 */
                page?: number;
                /** @description The N of a document's `[Picture N]`, instead of a page */
                picture?: number;
                /** @description `model` is the pixels that a model is sent */
                variant?: "original" | "thumbnail" | "model";
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Address"];
                };
            };
        };
    };
    listTables: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Tables"];
                };
            };
        };
    };
    querySheet: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Query"];
            };
        };
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["QueryResult"];
                };
            };
        };
    };
    queryFiles: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ChatQuery"];
            };
        };
        responses: {
            /**
             * @description Success
             *
             *     The first rows or, with `format`, the whole result as a file
             */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["QueryResult"];
                    "text/csv": string;
                    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": string;
                };
            };
        };
    };
    searchChat: {
        parameters: {
            query: {
                /** @description The words to look for. Those in double quotes must match exactly */
                q: string;
                /** @description The `nextCursor` of the page before */
                cursor?: number;
                /** @description How many hits to give at most */
                limit?: number;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ChatFindings"];
                };
            };
        };
    };
    getOutline: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Outline"];
                };
            };
        };
    };
    findQuote: {
        parameters: {
            query: {
                /** @description The quoted words */
                text: string;
                /** @description The page that was cited. It is looked at first */
                page?: number;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Quote"];
                };
            };
        };
    };
    download: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                address: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /**
             * @description Success
             *
             *     The bytes
             */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "*/*": string;
                };
            };
            /** @description The range that was asked for */
            206: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "*/*": string;
                };
            };
        };
    };
    listResources: {
        parameters: {
            query?: {
                /** @description The `nextCursor` of the page before */
                cursor?: number;
                /** @description How many items to give at most */
                limit?: number;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ResourceList"];
                };
            };
        };
    };
    addResources: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewResources"];
            };
        };
        responses: {
            /** @description Success */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ResourceList"];
                };
            };
        };
    };
    getResource: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
                resourceId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Resource"];
                };
            };
        };
    };
    getDataUrl: {
        parameters: {
            query?: {
                /** @description A PDF's page or a picture's frame, from 1 */
                page?: number;
                /** @description The N of a document's `[Picture N]`, instead of a page */
                picture?: number;
            };
            header?: never;
            path: {
                id: string;
                resourceId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DataUrl"];
                };
            };
        };
    };
    listMessages: {
        parameters: {
            query?: {
                /** @description The `nextCursor` of the page before */
                cursor?: number;
                /** @description How many items to give at most */
                limit?: number;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MessageList"];
                };
            };
        };
    };
    rewindMessages: {
        parameters: {
            query: {
                /** @description The `id` or `key` of the first message to remove */
                from: string;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    forkConversation: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /** @example {} */
                "application/json": components["schemas"]["NewFork"];
            };
        };
        responses: {
            /** @description This chat's existing fork with that `externalId` */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Conversation"];
                };
            };
            /** @description Success */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Conversation"];
                };
            };
        };
    };
    startTurn: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "text": "",
                 *       "attachmentIds": []
                 *     }
                 */
                "application/json": components["schemas"]["NewTurn"];
            };
        };
        responses: {
            /**
             * @description Success
             *
             *     An AI SDK UI message stream, with the data parts `data-report` and `data-notice`
             */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": string;
                };
            };
        };
    };
    resumeTurn: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /**
             * @description Success
             *
             *     An AI SDK UI message stream, with the data parts `data-report` and `data-notice`
             */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": string;
                };
            };
            /** @description No turn is running */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    stopTurn: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    previewMessage: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "text": "",
                 *       "attachmentIds": []
                 *     }
                 */
                "application/json": components["schemas"]["Draft"];
            };
        };
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Preview"];
                };
            };
        };
    };
    renderMessages: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RenderRequest"];
            };
        };
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Rendered"];
                };
            };
        };
    };
    runTool: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
                name: "resource_view" | "resource_read" | "resource_search" | "resource_outline" | "resource_query" | "resource_compare";
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ToolRequest"];
            };
        };
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ToolResult"];
                };
            };
        };
    };
    serveMcp: {
        parameters: {
            query?: {
                /** @description Whether the agent's model sees pictures */
                vision?: "true" | "false";
                /** @description The model's context, where that is less than CONTEXT_CHARS */
                contextChars?: number;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        /** @description A JSON-RPC message */
        requestBody: {
            content: {
                /** @example {} */
                "application/json": {
                    [key: string]: unknown;
                };
            };
        };
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
}
