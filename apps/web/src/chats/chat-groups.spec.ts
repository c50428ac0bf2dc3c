import { groupChats } from './chat-groups.ts';

test('groups chats by calendar days, and older ones by month', () => {
  const times = ['03-10T00:00', '03-09T23:59', '03-08T23:59', '03-03T00:00', '03-02T23:59', '02-01T12:00'];
  const chats: any[] = times.map((time) => ({ activeAt: new Date(`2026-${time}`).toISOString() }));
  const groups = groupChats(chats, new Date('2026-03-10T00:05'));
  expect(groups.map(([label, { length }]) => `${label}: ${length}`)).toEqual([
    'Today: 1',
    'Yesterday: 1',
    'Previous 7 days: 2',
    'Previous 30 days: 1',
    'February 2026: 1',
  ]);
});
