import { useMutation } from '@tanstack/react-query';
import { ArrowRight, ClipboardPaste, Cloud, FileUp, FolderOpen, Globe } from 'lucide-react';
import { useState, type DragEvent, type ReactNode } from 'react';
import { upload } from '../api/uploads';
import { Button } from '../ui/Button';
import { Segmented, TextField } from '../ui/controls';
import { Failure } from '../ui/states';
import type { JsonObject } from '../util/json';
import { asLines, connect } from './connect';
import { startOver } from './draft';
import { httpSource, localSource, s3Source, type Address } from './sources';
import { SOURCE, textAt, type Spec } from './spec';

const KINDS = [
  { value: 'paste', label: 'Paste', icon: ClipboardPaste },
  { value: 'file', label: 'File', icon: FileUp },
  { value: 'local', label: 'Server path', icon: FolderOpen },
  { value: 'http', label: 'URL', icon: Globe },
  { value: 's3', label: 'S3', icon: Cloud },
] as const;
type Kind = (typeof KINDS)[number]['value'];

const REMOTES = { local: localSource, http: httpSource, s3: s3Source };
const NO_ADDRESS: Address = { location: '', user: '', secret: '', endpoint: '', region: '' };

/** Longer text is uploaded, which keeps it out of the spec and out of every preview's request. */
const MAX_INLINE = 100_000;
/** A JSON file up to this size is read here first, in case it is one array. */
const MAX_REWRITTEN = 30_000_000;

interface Chosen {
  source: JsonObject;
  name: string;
  totalBytes?: number;
}

async function fromFile(file: File, onProgress: (fraction: number) => void): Promise<Chosen> {
  const isArray = file.size <= MAX_REWRITTEN && /^\s*\[/.test(await file.slice(0, 100).text());
  const sent = isArray ? new File([asLines(await file.text())], file.name) : file;
  const isPlain = !/\.(gz|zst|bz2|zip|parquet)$/i.test(file.name);
  return { source: await upload(sent, onProgress), name: file.name, totalBytes: isPlain ? sent.size : undefined };
}

export function SourceStep({ spec }: { spec: Spec }): ReactNode {
  const [kind, setKind] = useState<Kind>('paste');
  const [text, setText] = useState(textAt(spec, [...SOURCE, 'data']));
  const [address, setAddress] = useState(NO_ADDRESS);
  const [uploaded, setUploaded] = useState(0);
  const [isDragging, setDragging] = useState(false);

  async function choose(file?: File): Promise<Chosen> {
    if (file) return fromFile(file, setUploaded);
    if (kind !== 'paste' && kind !== 'file') {
      const location = address.location.trim();
      return { source: REMOTES[kind]({ ...address, location }), name: location.replace(/\?\w+=.*/, '') };
    }
    if (text.length > MAX_INLINE) return fromFile(new File([text], 'pasted.txt'), setUploaded);
    return { source: { type: 'inline', data: asLines(text) }, name: '' };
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

interface DropZoneProps {
  busyWith: string | undefined;
  progress: number;
  onFile: (file: File) => void;
}

function DropZone({ busyWith, progress, onFile }: DropZoneProps): ReactNode {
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

interface AddressFormProps {
  kind: keyof typeof REMOTES;
  address: Address;
  onChange: (address: Address) => void;
}

function AddressForm({ kind, address, onChange }: AddressFormProps): ReactNode {
  const bind = (key: keyof Address): { value: string; onChange: (value: string) => void } => ({
    value: address[key],
    onChange: (value) => onChange({ ...address, [key]: value }),
  });
  if (kind === 'local') {
    const hint =
      "A file, a directory with a slash at its end, or a pattern. It must lie under the server's import directory.";
    return <TextField label="Path" placeholder="exports/orders-*.csv" hint={hint} {...bind('location')} />;
  }
  const isS3 = kind === 's3';
  return (
    <>
      <TextField
        label={isS3 ? 'Prefix' : 'Address'}
        placeholder={isS3 ? 's3://bucket/orders/' : 'https://example.com/orders.csv.gz'}
        {...bind('location')}
      />
      <div className="row">
        <TextField label={isS3 ? 'Access key' : 'User'} placeholder="Optional" {...bind('user')} />
        <TextField
          label={isS3 ? 'Secret key' : 'Password'}
          placeholder="Optional"
          type="password"
          {...bind('secret')}
        />
      </div>
      {isS3 && (
        <div className="row">
          <TextField label="Endpoint" placeholder="Amazon's" {...bind('endpoint')} />
          <TextField label="Region" placeholder="Optional" {...bind('region')} />
        </div>
      )}
    </>
  );
}
