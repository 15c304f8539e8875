import { FileUp } from 'lucide-react';
import type { ReactNode } from 'react';

interface DropZoneProps {
  busyWith: string | undefined;
  progress: number;
  onFile: (file: File) => void;
}

export function DropZone({ busyWith, progress, onFile }: DropZoneProps): ReactNode {
  return (
    <label className="drop-zone empty">
      <FileUp />
      <strong>{busyWith ? `Uploading ${busyWith}` : 'Drop a file here, or choose one'}</strong>
      {busyWith ? <progress aria-label="Upload" value={progress} /> : <span>A large one is sent in parts.</span>}
      <input
        type="file"
        className="unseen"
        disabled={busyWith !== undefined}
        onChange={({ target }) => {
          if (target.files?.[0]) onFile(target.files[0]);
          target.value = '';
        }}
      />
    </label>
  );
}
