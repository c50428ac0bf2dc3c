import { hasCode, Store } from '#client';
import { RETRY_MS } from '../state/queries.ts';
import { route } from '../state/route.ts';
import { clientFor } from './connect.ts';
import * as tokens from './tokens.ts';

interface SessionState {
  token: string | null;
  /** Why the server refused the tab's last token. */
  refusal: string | null;
  /** The last sign-in link: whether the server is being asked about it, cannot be reached, or has refused it. */
  link: 'checking' | 'unreachable' | 'refused' | null;
  /** How far the server is with ending the sessions that were signed out. */
  ending: 'asking' | 'unreachable' | null;
}

/** Anything else cannot be sent in a header. */
const TOKEN_SHAPE = /^[!-~]+$/;

const tokenInAddress = () => new URLSearchParams(location.hash.slice(1)).get('token');

/** Whether the server will never accept this token. */
export const isRefusal = (error: unknown): error is Error =>
  hasCode(error, 'session_gone', 'impersonated', 'forbidden');

/** Who is signed in in this tab. */
export class Session extends Store<SessionState> {
  private retry: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    super({ token: null, refusal: null, link: null, ending: null });
    // `pageshow` also fires on Back, when the browser restores a page that has missed what other tabs did.
    for (const type of ['storage', 'hashchange', 'pageshow']) addEventListener(type, () => this.catchUp());
    // The page that the browser keeps for Back then holds nothing of the user's.
    addEventListener('pagehide', () => this.update({ token: null }));
    this.catchUp();
  }

  /** Ends every session of this browser, in all tabs and on the server. */
  signOut(): void {
    tokens.signOutAllTokens();
    route.clear();
    this.update({ link: null });
    this.catchUp();
  }

  expire(refusal: string): void {
    tokens.releaseTokenOfTab();
    this.update({ token: null, refusal });
  }

  dismissLink(): void {
    this.update({ link: null });
  }

  private catchUp(): void {
    clearTimeout(this.retry);
    const given = tokenInAddress();
    const { link, ending, token } = this.getState();
    const signedOut = tokens.signedOutTokens();
    this.update({
      // A page that opens with a link must not show the previous user while the link is checked.
      token: given !== null && token === null ? null : tokens.tokenOfTab(),
      refusal: null,
      link: given === null || link === 'unreachable' ? link : 'checking',
      ending: signedOut.length === 0 ? null : (ending ?? 'asking'),
    });
    if (given !== null) void this.followLink(given);
    for (const ended of signedOut) void this.endOnServer(ended);
  }

  /** The link's token replaces the present one only once the server has accepted it. */
  private async followLink(token: string): Promise<void> {
    let isGood = TOKEN_SHAPE.test(token) && !tokens.signedOutTokens().includes(token);
    try {
      if (isGood) await clientFor(token).getMe();
    } catch (error) {
      if (!isRefusal(error)) {
        this.tryAgainSoon({ link: 'unreachable' });
        return;
      }
      isGood = false;
    }
    if (tokenInAddress() !== token) return;
    history.replaceState(null, '', location.pathname + location.search);
    // This comes first, as it clears what a signed-out user has left in the tab.
    tokens.tokenOfTab();
    if (isGood) tokens.addToken(token);
    this.update({ token: tokens.tokenOfTab(), link: isGood ? null : 'refused' });
  }

  private async endOnServer(token: string): Promise<void> {
    try {
      await clientFor(token).endSession();
    } catch (error) {
      if (!isRefusal(error)) {
        this.tryAgainSoon({ ending: 'unreachable' });
        return;
      }
    }
    tokens.forgetEndedToken(token);
    if (tokens.signedOutTokens().length === 0) this.update({ ending: null });
  }

  private tryAgainSoon(changes: Partial<SessionState>): void {
    this.update(changes);
    clearTimeout(this.retry);
    this.retry = setTimeout(() => this.catchUp(), RETRY_MS);
  }
}
