import './files.css';
import {
  File,
  TextAlignStart,
  FileSpreadsheet,
  FileText,
  FilePenLine,
  Image,
  Link,
  TriangleAlert,
} from 'lucide-react';

const ICONS = {
  pdf: FileText,
  sheet: FileSpreadsheet,
  document: FilePenLine,
  text: TextAlignStart,
  image: Image,
  link: Link,
  unknown: File,
  failed: TriangleAlert,
};

export function KindIcon({ kind }: { kind: keyof typeof ICONS }) {
  const Icon = ICONS[kind];
  return (
    <span className="kind-icon" data-kind={kind}>
      <Icon size={20} strokeWidth={1.75} aria-hidden />
    </span>
  );
}
