// Loaded into the workers of a run that should fail, to show that the checks can.
import { Reconciler } from '#content';

Reconciler.prototype.addLostJobs = async () => {};
