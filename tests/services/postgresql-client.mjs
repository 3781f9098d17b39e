// Logs in with the settings of its argument, does a little work, and prints what it saw as JSON.
import { Client } from 'pg';

async function work(client) {
  const rows = async (...query) => (await client.query(...query)).rows;
  const [{ ssl }] = await rows('select ssl from pg_stat_ssl where pid = pg_backend_pid()');
  const [values] = await rows(
    'select $1::int + 2 as sum, $2::text as text, length($3::bytea) as size',
    [40, 'naïve ✓', new Uint8Array(200_000)],
  );

  const insert = (name) => rows('insert into names values ($1)', [name]);
  await rows('create temporary table names (name text primary key)');
  await rows('begin');
  await insert('committed');
  await rows('commit');
  await rows('begin');
  await insert('rolled back');
  const duplicate = await insert('committed').catch((error) => error.code);
  await rows('rollback');
  const kept = (await rows('select name from names')).map(({ name }) => name);
  return { isEncrypted: ssl, values, duplicate, kept };
}

const client = new Client(JSON.parse(process.argv[2]));
client
  .connect()
  .then(
    () => work(client),
    (error) => ({ refused: error.code }),
  )
  .then((seen) => console.log(JSON.stringify(seen)))
  .finally(() => client.end());
