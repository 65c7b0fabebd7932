import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("reservations", "0009_former_bookers"),
    ]

    operations = [
        migrations.AddField(
            model_name="purchase",
            name="giver",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="reservations.formerbooker",
            ),
        ),
        migrations.AddField(
            model_name="taking",
            name="follows_gift",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="taking",
            name="original",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="reservations.taking",
            ),
        ),
    ]
