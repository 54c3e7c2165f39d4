import type { Log } from '../core/ports/log.ts';

interface Letter {
  readonly to: string;
  readonly subject: string;
  readonly text: string;
}

/** Never throws, and need not be waited for: a mail server's trouble is logged, and holds up no request. */
export type SendMail = (letter: Letter) => Promise<void>;

export function mailThrough(smtpUrl: string, from: string, log: Log): SendMail {
  return async (letter) => {
    try {
      const { createTransport } = await import('nodemailer');
      await createTransport(smtpUrl).sendMail({ from, ...letter });
    } catch (error) {
      log.error({ err: error, subject: letter.subject }, 'mail not sent');
    }
  };
}
