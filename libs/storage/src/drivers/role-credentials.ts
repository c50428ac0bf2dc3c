import { CredentialProvider } from 'minio/dist/esm/CredentialProvider.mjs';
import { Credentials } from 'minio/dist/esm/Credentials.mjs';

/**
 * The keys of the machine's or container's IAM role, which AWS's own library finds and renews. minio's
 * IamAwsProvider cannot read the answers that EC2 and ECS give.
 */
export class RoleCredentials extends CredentialProvider {
  private readonly provider = import('@aws-sdk/credential-provider-node').then((aws) =>
    aws.defaultProvider(),
  );

  constructor() {
    super({ accessKey: '', secretKey: '' });
  }

  override async getCredentials(): Promise<Credentials> {
    const { accessKeyId, secretAccessKey, sessionToken } = await (await this.provider)();
    return new Credentials({ accessKey: accessKeyId, secretKey: secretAccessKey, sessionToken });
  }
}
