/** A shorter name always fits. */
const LONG_NAME = 20;

/** A name that does not fit loses its middle and keeps its extension. Its direction never affects what is beside it. */
export function FileName({ name }: { name: string }) {
  const ending = name.length > LONG_NAME ? (/\.\w{1,8}$/.exec(name)?.[0] ?? '') : '';
  return (
    <span className="file-name" title={name}>
      <bdi className="one-line">{name.slice(0, name.length - ending.length)}</bdi>
      {ending}
    </span>
  );
}
