import { useMutation } from '@tanstack/react-query';
import { ArrowRight, ClipboardPaste, Cloud, FileUp, FolderOpen, Globe } from 'lucide-react';
import { useState, type DragEvent, type ReactNode } from 'react';
import { Button } from '../ui/Button';
import { Segmented } from '../ui/controls';
import { Failure } from '../ui/states';
import { AddressForm } from './AddressForm';
import { connect } from './connect';
import { startOver } from './draft';
import { DropZone } from './DropZone';
import { fromAddress, fromFile, fromText, type Address, type Chosen } from './sources';
import { SOURCE, textAt, type Spec } from './spec';

const KINDS = [
  { value: 'paste', label: 'Paste', icon: ClipboardPaste },
  { value: 'file', label: 'File', icon: FileUp },
  { value: 'local', label: 'Server path', icon: FolderOpen },
  { value: 'http', label: 'URL', icon: Globe },
  { value: 's3', label: 'S3', icon: Cloud },
] as const;
type Kind = (typeof KINDS)[number]['value'];

const NO_ADDRESS: Address = { location: '', user: '', secret: '', endpoint: '', region: '' };

export function SourceStep({ spec }: { spec: Spec }): ReactNode {
  const [kind, setKind] = useState<Kind>('paste');
  const [text, setText] = useState(textAt(spec, [...SOURCE, 'data']));
  const [address, setAddress] = useState(NO_ADDRESS);
  const [uploaded, setUploaded] = useState(0);
  const [isDragging, setDragging] = useState(false);

  async function choose(file?: File): Promise<Chosen> {
    if (file) return fromFile(file, setUploaded);
    return kind === 'paste' || kind === 'file' ? fromText(text, setUploaded) : fromAddress(kind, address);
  }
  const open = useMutation({
    mutationFn: async (file?: File) => {
      const { source, name, totalBytes } = await choose(file);
      startOver({ step: 'parse', spec: await connect(source, name), totalBytes });
    },
  });
  function onDrop(event: DragEvent): void {
    const file = event.dataTransfer.files[0];
    setDragging(false);
    if (!file) return;
    event.preventDefault();
    setKind('file');
    open.mutate(file);
  }

  return (
    <form
      className={isDragging ? 'source-step dragging' : 'source-step'}
      onSubmit={(event) => {
        event.preventDefault();
        open.mutate(undefined);
      }}
      onDragOver={(event) => {
        event.preventDefault();
        setDragging(true);
      }}
      onDragLeave={() => setDragging(false)}
      onDrop={onDrop}
    >
      <div className="stack">
        <header>
          <h1>Where is your data?</h1>
          <p className="muted">JSON, CSV, TSV or Parquet, compressed or not. Nothing is stored until the last step.</p>
        </header>
        <Segmented
          label="Source"
          choices={KINDS}
          value={kind}
          onChange={(next) => {
            setKind(next);
            setAddress(NO_ADDRESS);
            open.reset();
          }}
        />
        {kind === 'paste' && (
          <textarea
            className="mono"
            aria-label="Rows"
            rows={14}
            wrap="off"
            spellCheck={false}
            placeholder={'Paste rows here, or drop a file.\n\nday,city,amount\n2025-03-01,Lisbon,18.40'}
            value={text}
            onChange={(event) => setText(event.target.value)}
          />
        )}
        {kind === 'file' && (
          <DropZone
            busyWith={open.isPending ? open.variables?.name : undefined}
            progress={uploaded}
            onFile={open.mutate}
          />
        )}
        {kind !== 'paste' && kind !== 'file' && <AddressForm kind={kind} address={address} onChange={setAddress} />}
        <Failure error={open.error} />
        {kind !== 'file' && (
          <div className="row end">
            <Button
              type="submit"
              look="primary"
              busy={open.isPending}
              disabled={!(kind === 'paste' ? text : address.location).trim()}
            >
              Preview
              <ArrowRight />
            </Button>
          </div>
        )}
      </div>
    </form>
  );
}
