// Written by .ci/describe_wire.py from the routes. Don't edit it.
export type Advice = { move: string; chance: number; close: boolean; reason: string; words: Message; reasons: Array<Message> };
export type Answer = { move: string };
export type Approval = { approve: boolean };
export type Autoplayed = { move: number; seat: number; cause: "timer" | "stand_in" | "left"; event: number };
export type Carried = { game: string; options: Record<string, any>; kind: string; inbox?: string; ratings?: Array<Rating>; record?: Record<string, any>; rival?: Rival; bots?: Array<string | null> };
export type Catalogue = { games: Record<string, GameOffer>; bots: Array<string>; levels: Array<string>; ready: boolean; invite_base: string | null };
export type Challenge = { name?: string; code: string };
export type Changes = { options?: Record<string, any> | null; first?: number | null; memory?: boolean; hints?: boolean; turn_seconds?: number | null; players?: number | null; change_options?: Record<string, any> | null };
export type Claim = { claim: string; seat: number; name: string };
export type ClaimStatus = { status: "waiting" | "approved" | "refused" };
export type Claimed = { claim: string; token: string };
export type Decision = { why: string | null; explanation: Explanation | null; number: number; moment: Message; grade: string; cost: number; noise: number; played: Advice; best: Advice; theme: string | null };
export type Explanation = { better: string; worse: string; sentences: Array<Message>; precision: Message; marks: Array<string> };
export type GameOffer = { players: Array<number>; options: Record<string, any>; defaults: Record<string, any>; named: Record<string, Record<string, any>> };
export type Headline = { measure: string; value: number; flagged: boolean; label: Record<string, string>; text: Record<string, string>; range: Record<string, string> };
export type Hello = { token?: string | null; host_token?: string | null };
export type Hint = { why: string | null; explanation: Explanation | null; decision: number; general: boolean; moves: Array<Advice> };
export type HintPush = { type: "hint"; seat: number };
export type Inbox = { inbox: string };
export type Join = { name: string; seat?: number | null; token?: string | null };
export type Joined = { seat: number; token: string };
export type KeptRating = { seat: number; name: string; stars: number; note: string; game: string; options: Record<string, any>; format: number; id: string; when: number; players: number; code: string };
export type LabRun = { run: string; request: Record<string, any>; status: "running" | "done" | "stopped" | "failed"; stage?: string; done?: number; total?: number; figures?: Array<Headline>; reason?: string; message?: Message };
export type LabStarted = { run: string };
export type Lesson = { theme: string; cost: number; count: number; text: string; sentences: Array<Message> };
export type LinkCode = { code: string };
export type LinkMade = { code: string };
export type Listed = { id: string; theme: string; difficulty: string };
export type Made = { table: string; host_token: string };
export type Message = { key: string; values: Record<string, any>; game?: string };
export type Move = { move: string; decision: number | null };
export type Moved = { decision: number | null };
export type NewClaim = { seat: number; name: string; token?: string | null };
export type NewLabRun = { game: string; players: number; options?: Record<string, any> | null; against?: Record<string, any> | null; games?: number | null; learn?: boolean; sweep?: string | null; number?: number | null; against_number?: number | null };
export type NewRating = { stars: number; note?: string };
export type NewTable = { options?: Record<string, any> | null; first?: number | null; memory?: boolean; hints?: boolean; turn_seconds?: number | null; game: string; seats: Array<string>; lobby?: boolean; lesson?: number | null; inbox?: string | null };
export type Occupant = { occupant: string };
export type Offers = { lab: boolean; learn: boolean; print: Array<string> };
export type PadRound = { ex: Record<string, number>; zoos: Array<Record<string, number>>; locks?: Array<number> };
export type PadScores = { deck: Record<string, number>; events: Array<Record<string, any>> };
export type Ping = { type: "ping" };
export type Player = { name?: string };
export type Pong = { type: "pong" };
export type Puzzle = { id: string; theme: string; difficulty: string; moment: Message; view: View; legal_moves: Array<string>; facts: Array<Message>; unseen: Array<string> };
export type Puzzles = { themes: Array<string>; puzzles: Array<Listed> };
export type QrCode = { size: number; path: string };
export type QrText = { text: string };
export type Rating = { seat: number; name: string; stars: number; note: string };
export type Ratings = { ratings: Array<KeptRating> };
export type Reaction = { reaction: "hello" | "nice" | "wow" | "oops" | "thinking" | "thanks" };
export type ReactionPush = { type: "reaction"; seat: number; reaction: string };
export type RefusalPush = { reason: string; message: Message; type: "refused"; status: number };
export type Refused = { reason: string; message: Message };
export type Rematch = { table: string };
export type Replay = { game: string; names: Array<string> | null; bots: Array<string | null>; autoplayed: Array<Autoplayed>; frames: Array<View> };
export type Result = { scores: Array<number>; winners: Array<number> };
export type Review = { format: number; game: string; seat: number; general: boolean; outcome: number | null; decisions: Array<Decision>; costliest: Array<number>; autoplayed: Array<number>; lesson: Lesson | null };
export type ReviewState = { review: string; progress: number | null; result: Review | null };
export type Rival = { name: string; seat: number; score: number; practice: boolean };
export type Rules = { game: string; options: Record<string, any> };
export type RulesToLink = { game: string; options?: Record<string, any> | null; inbox?: string | null };
export type ScorePad = { players: number; first?: number; options?: Record<string, any> | null; rounds?: Array<PadRound> };
export type Seat = { name: string | null; bot: string | null; open: boolean; host: boolean; connected: boolean; stand_in: boolean; left: boolean; idle: boolean; warning: number | null; abandon: boolean };
export type Seated = { table: string; seat: number; token: string };
export type TableDocument = { table: string; version: number; game: string; status: "lobby" | "preparing" | "playing" | "over" | "abandoned"; seats: Array<Seat>; settings: TableSettings; hints: boolean; untrained: Array<Untrained>; host_away: boolean; seconds_left: number | null; spectators: number; tally: Array<number>; rematch: string | null; result: Result | null; autoplayed: Array<Autoplayed>; practice: boolean; take_back: boolean; replaced_by: string | null; day: string | null; rival: Rival | null; legal_moves: Array<string>; decision: number | null; seat: number | null; host: boolean; claims: Array<Claim>; view: View | null };
export type TablePush = { table: string; version: number; game: string; status: "lobby" | "preparing" | "playing" | "over" | "abandoned"; seats: Array<Seat>; settings: TableSettings; hints: boolean; untrained: Array<Untrained>; host_away: boolean; seconds_left: number | null; spectators: number; tally: Array<number>; rematch: string | null; result: Result | null; autoplayed: Array<Autoplayed>; practice: boolean; take_back: boolean; replaced_by: string | null; day: string | null; rival: Rival | null; legal_moves: Array<string>; decision: number | null; seat: number | null; host: boolean; claims: Array<Claim>; view: View | null; type: "table" };
export type TableSettings = { options: Record<string, any>; first: number | null; lobby: boolean; memory: boolean; hints: boolean; turn_seconds: number | null; inbox: string | null };
export type Untrained = { bot: string; message: Message };
export type Verdict = { why: string | null; explanation: Explanation | null; right: boolean; played: Advice; best: Array<Advice>; tempting: Advice };
export type View = { game: string; players: number; options: Record<string, any>; first: number; seat: number | null; phase: string; to_move: Array<number>; sealed: Array<number>; scores: Array<number>; winners: Array<number> | null; table: Record<string, any>; mine: Record<string, any> | null; open?: Array<Record<string, any>>; prompt: Message; refusals: Record<string, Message>; previews: Record<string, any>; event_count: number; events: Array<Record<string, any>> };
export type Vote = { agree: boolean };
export type Words = { common: Record<string, string>; games: Record<string, Record<string, string>> };
export type Push = TablePush | ReactionPush | HintPush | Pong | RefusalPush;
export type Route<R> =
  R extends `POST tables/${string}/seats/${string}/stand-in${"" | `?${string}`}` ? { body: object; answer: Record<string, any> } :
  R extends `DELETE tables/${string}/seats/${string}/stand-in${"" | `?${string}`}` ? { body: object; answer: Record<string, any> } :
  R extends `PUT tables/${string}/seats/${string}${"" | `?${string}`}` ? { body: Occupant; answer: Record<string, any> } :
  R extends `DELETE tables/${string}/seats/${string}${"" | `?${string}`}` ? { body: object; answer: Record<string, any> } :
  R extends `GET tables/${string}/claims/${string}${"" | `?${string}`}` ? { body: object; answer: ClaimStatus } :
  R extends `POST tables/${string}/claims/${string}${"" | `?${string}`}` ? { body: Approval; answer: Record<string, any> } :
  R extends `DELETE tables/${string}/claims/${string}${"" | `?${string}`}` ? { body: object; answer: Record<string, any> } :
  R extends `GET daily/${string}/${string}/${string}${"" | `?${string}`}` ? { body: object; answer: Result } :
  R extends `POST puzzles/${string}/${string}/answer${"" | `?${string}`}` ? { body: Answer; answer: Verdict } :
  R extends `POST tables/${string}/moves${"" | `?${string}`}` ? { body: Move; answer: Moved } :
  R extends `POST tables/${string}/join${"" | `?${string}`}` ? { body: Join; answer: Joined } :
  R extends `GET tables/${string}/record${"" | `?${string}`}` ? { body: object; answer: Record<string, any> } :
  R extends `POST tables/${string}/start${"" | `?${string}`}` ? { body: object; answer: Record<string, any> } :
  R extends `POST tables/${string}/leave${"" | `?${string}`}` ? { body: object; answer: Record<string, any> } :
  R extends `POST tables/${string}/host${"" | `?${string}`}` ? { body: object; answer: Record<string, any> } :
  R extends `POST tables/${string}/abandon${"" | `?${string}`}` ? { body: Vote; answer: Record<string, any> } :
  R extends `POST tables/${string}/reactions${"" | `?${string}`}` ? { body: Reaction; answer: Record<string, any> } :
  R extends `POST tables/${string}/rematch${"" | `?${string}`}` ? { body: object; answer: Rematch } :
  R extends `POST tables/${string}/take-back${"" | `?${string}`}` ? { body: object; answer: Rematch } :
  R extends `POST tables/${string}/claims${"" | `?${string}`}` ? { body: NewClaim; answer: Claimed } :
  R extends `POST tables/${string}/hint${"" | `?${string}`}` ? { body: object; answer: Hint } :
  R extends `GET words/${string}/${string}${"" | `?${string}`}` ? { body: object; answer: Words } :
  R extends `GET lab/${string}/report${"" | `?${string}`}` ? { body: object; answer: object } :
  R extends `POST daily/${string}/${string}${"" | `?${string}`}` ? { body: Player; answer: Seated } :
  R extends `GET tables/${string}/rival${"" | `?${string}`}` ? { body: object; answer: Record<string, any> } :
  R extends `GET puzzles/${string}/${string}${"" | `?${string}`}` ? { body: object; answer: Puzzle } :
  R extends `PUT tables/${string}/rating${"" | `?${string}`}` ? { body: NewRating; answer: Record<string, any> } :
  R extends `GET tables/${string}${"" | `?${string}`}` ? { body: object; answer: TableDocument } :
  R extends `PATCH tables/${string}${"" | `?${string}`}` ? { body: Changes; answer: Record<string, any> } :
  R extends `DELETE tables/${string}${"" | `?${string}`}` ? { body: object; answer: Record<string, any> } :
  R extends `GET reviews/${string}${"" | `?${string}`}` ? { body: object; answer: ReviewState } :
  R extends `GET words/${string}${"" | `?${string}`}` ? { body: object; answer: Words } :
  R extends `POST rules/${string}${"" | `?${string}`}` ? { body: object; answer: Rules } :
  R extends `GET rules/${string}${"" | `?${string}`}` ? { body: object; answer: object } :
  R extends `GET print/${string}${"" | `?${string}`}` ? { body: object; answer: object } :
  R extends `GET lab/${string}${"" | `?${string}`}` ? { body: object; answer: LabRun } :
  R extends `DELETE lab/${string}${"" | `?${string}`}` ? { body: object; answer: LabRun } :
  R extends `POST links/rules${"" | `?${string}`}` ? { body: RulesToLink; answer: LinkMade } :
  R extends `POST links/game${"" | `?${string}`}` ? { body: object; answer: LinkMade } :
  R extends `POST links/open${"" | `?${string}`}` ? { body: LinkCode; answer: Carried } :
  R extends `POST links/challenge${"" | `?${string}`}` ? { body: object; answer: LinkMade } :
  R extends `POST scorepad/${string}${"" | `?${string}`}` ? { body: ScorePad; answer: PadScores } :
  R extends `GET puzzles/${string}${"" | `?${string}`}` ? { body: object; answer: Puzzles } :
  R extends `GET ratings/inbox${"" | `?${string}`}` ? { body: object; answer: Inbox } :
  R extends `DELETE ratings/${string}${"" | `?${string}`}` ? { body: object; answer: Record<string, any> } :
  R extends `POST tables${"" | `?${string}`}` ? { body: NewTable; answer: Made } :
  R extends `POST reviews${"" | `?${string}`}` ? { body: object; answer: ReviewState } :
  R extends `POST retry${"" | `?${string}`}` ? { body: object; answer: Seated } :
  R extends `GET games${"" | `?${string}`}` ? { body: object; answer: Catalogue } :
  R extends `POST replay${"" | `?${string}`}` ? { body: object; answer: Replay } :
  R extends `POST qr${"" | `?${string}`}` ? { body: QrText; answer: QrCode } :
  R extends `GET workshop${"" | `?${string}`}` ? { body: object; answer: Offers } :
  R extends `POST lab${"" | `?${string}`}` ? { body: NewLabRun; answer: LabStarted } :
  R extends `POST challenges${"" | `?${string}`}` ? { body: Challenge; answer: Seated } :
  R extends `GET ratings${"" | `?${string}`}` ? { body: object; answer: Ratings } :
  R extends `POST ratings${"" | `?${string}`}` ? { body: object; answer: Record<string, any> } :
  { body: never; answer: unknown };
