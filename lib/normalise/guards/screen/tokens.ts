/** The sorts of token that the screen tells apart. */
import { words } from "../site.ts";

export const isWord = (token: string): boolean => /^\p{L}[\p{L}'/-]*$/u.test(token);
export const wordsOf = (tokens: readonly string[]): string[] =>
  tokens.filter(isWord).map((token) => token.toLowerCase());

const CHAT = new Set(words(
  "lol lmao lmfao omg haha hahaha u ur im idk tbh smh wtf btw gonna wanna gotta ya yeah yay lil ppl plz cuz " +
    "dont cant bro dude hey ugh luv tho",
));
/** Whether a word in lower case is typical of tweets and messages, and rare in reports. */
export const isChat = (word: string): boolean => CHAT.has(word);

/** A mention, a hashtag or an emoji. Reports in capitals write `@MP 5` and `#ONE`. */
export const isTag = (token: string): boolean => /^[@#]\w*\p{Ll}|^\p{Emoji_Presentation}/u.test(token);
