import './files.css';
import {
  File,
  TextAlignStart,
  FileSpreadsheet,
  FileText,
  FilePenLine,
  FileArchive,
  FileX,
  Mail,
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
  mail: Mail,
  archive: FileArchive,
  link: Link,
  unknown: File,
  removed: FileX,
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
