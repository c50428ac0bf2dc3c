/** Isolated, so that a right-to-left name cannot reorder what stands beside it. */
export function FileName({ name }: { name: string }) {
  return (
    <span className="file-name one-line" title={name}>
      <bdi>{name}</bdi>
    </span>
  );
}
