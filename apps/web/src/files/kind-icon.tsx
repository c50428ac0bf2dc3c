import './files.css';
import {
  File,
  FileCode2,
  FileSpreadsheet,
  FileText,
  FileType2,
  Image,
  Link,
  TriangleAlert,
} from 'lucide-react';

const ICONS = {
  pdf: FileText,
  sheet: FileSpreadsheet,
  document: FileType2,
  text: FileCode2,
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
