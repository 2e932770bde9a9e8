/** Runs one SQL statement on the queue's database. It rejects with the code `queue-unavailable` during an outage. */
export type Query = <Row>(text: string, values?: unknown[]) => Promise<Row[]>;
