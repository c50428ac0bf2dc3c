const list = (words: string) => words.trim().split(/\s+/);

const GRAMMAR = list(`
  a about above after again all also am among an and any anything are as at be because been before being below between
  both but by can could d did do does doing don each else for from had has have having he her here him his how i if in
  into is it its just like ll m many me more most much my no nor not now of off on once only or other our out over own
  re s same shall she should so some something such t than that the their them then there these they this those through
  to too under until up us ve very was we were what when where whether which while who whom whose why will with would
  you your
  das dem den der des dies diese diesem dieser dieses du ein eine einen es fur ich im ist mir mit und von welche wie zu
  ce cet cette dans de en est et la le les moi pour que quel quelle un une
  cual del el esta este esto las los para por una che di il questo
  的 了 是 在 吗 这 这个 什么 请 一下 の は が を に で と か です ます この これ 何`);

/** Words that tell the model what to do or are only polite. They say nothing of where in a file the answer is. */
const REQUESTS = list(`
  according answer attached attachment based briefly calculate compute describe doc document documents explain file
  files find following give help know let look mention mentioned need paper pdf please provide provided question
  questions read report say says see show shown shows tell text think try using want write
  summarise summarize summary overview gist tl dr tldr translate proofread
  bitte dokument datei fasse zusammen zusammenfassen zusammenfassung resume resumer resumen riassumi documento fichier
  总结 文件 文档 要約 요약
  alright awesome bye cheers continue cool go good got great hello helpful hey hi lot makes nice ok okay perfect really
  sense sorry sounds sure thank thanks thx understood yes
  danke vielen dank merci beaucoup gracias muchas grazie obrigado спасибо 谢谢 ありがとう`);

/** Other languages are served well enough without a full list, as a word counts less the more pages have it. */
export const STOP_WORDS: ReadonlySet<string> = new Set([...GRAMMAR, ...REQUESTS]);

export const GRAMMAR_WORDS: ReadonlySet<string> = new Set(GRAMMAR);
