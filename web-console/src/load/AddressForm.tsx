import type { ReactNode } from 'react';
import { TextField } from '../ui/controls';
import type { Address, RemoteKind } from './sources';

interface AddressFormProps {
  kind: RemoteKind;
  address: Address;
  onChange: (address: Address) => void;
}

export function AddressForm({ kind, address, onChange }: AddressFormProps): ReactNode {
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
