import arules_sql


def model(dbt, session):
    mined = arules_sql.mine(
        dbt.ref("order_lines"),
        transaction="order_id",
        item="product",
        min_count=5,
        min_confidence=0.5,
        database=session,
        name=f"{dbt.this.schema}_arules",
    )
    return mined.rule_quality
