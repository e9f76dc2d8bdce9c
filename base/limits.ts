const MB = 1024 * 1024;

export const LIMITS = { agendaBytes: MB, fileBytes: 50 * MB, replyBytes: 2 * MB, seats: 16, passes: 10 } as const;
