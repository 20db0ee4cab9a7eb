//! What Postgres says a database holds, so that no list of tables has to be kept up. Names come quoted for SQL.

use std::collections::BTreeMap;

use anyhow::Result;
use sqlx::PgConnection;

/// Each table of our schema, with the columns that `COPY` can fill.
pub async fn tables(connection: &mut PgConnection) -> Result<BTreeMap<String, String>> {
    let tables = sqlx::query_as(
        "SELECT quote_ident(relname), string_agg(quote_ident(attname), ', ' ORDER BY attnum)
         FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace JOIN pg_attribute ON attrelid = pg_class.oid
         WHERE nspname = current_schema() AND relkind = 'r' AND relname <> '_sqlx_migrations'
           AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
           AND NOT EXISTS (SELECT FROM pg_depend WHERE (classid, objid, deptype) = ('pg_class'::regclass, pg_class.oid, 'e'))
         GROUP BY relname",
    );
    Ok(tables.fetch_all(connection).await?.into_iter().collect())
}

/// The last value of each sequence that has given one.
pub async fn sequences(connection: &mut PgConnection) -> Result<BTreeMap<String, i64>> {
    let sequences = sqlx::query_as(
        "SELECT quote_ident(sequencename), last_value FROM pg_sequences
         WHERE schemaname = current_schema() AND last_value IS NOT NULL",
    );
    Ok(sequences.fetch_all(connection).await?.into_iter().collect())
}

/// For each foreign key, the statement that drops it and the one that adds it.
pub async fn foreign_keys(connection: &mut PgConnection) -> Result<Vec<(String, String)>> {
    let keys = sqlx::query_as(
        "SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname),
                format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(pg_constraint.oid))
         FROM pg_constraint JOIN pg_namespace ON pg_namespace.oid = connamespace
         WHERE nspname = current_schema() AND contype = 'f' AND conparentid = 0",
    );
    Ok(keys.fetch_all(connection).await?)
}

#[derive(PartialEq, sqlx::FromRow)]
pub struct Object {
    /// As `DROP` takes it: `table`, `view`, `aggregate`...
    pub kind: String,
    pub name: String,
    pub is_in_our_schema: bool,
}

/// The tables, views, functions and types of every schema, but for parts of another object or of an extension.
pub async fn objects(connection: &mut PgConnection) -> Result<Vec<Object>> {
    let objects = sqlx::query_as(
        "SELECT replace(object.type, 'composite ', '') AS kind, object.identity AS name,
                coalesce(nspname = current_schema(), false) AS is_in_our_schema
         FROM pg_depend AS member JOIN pg_namespace ON pg_namespace.oid = refobjid,
              pg_identify_object(classid, objid, 0) AS object
         WHERE refclassid = 'pg_namespace'::regclass AND nspname !~ '^pg_'
           AND classid IN ('pg_class'::regclass, 'pg_proc'::regclass, 'pg_type'::regclass)
           AND NOT EXISTS (SELECT FROM pg_depend AS whole
                           WHERE (whole.classid, whole.objid, whole.objsubid) = (member.classid, member.objid, 0)
                             AND whole.deptype IN ('a', 'i', 'e'))
         ORDER BY name",
    );
    Ok(objects.fetch_all(connection).await?)
}
