from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("audit", "0003_one_log"), ("nights", "0002_live_state")]

    operations = [migrations.DeleteModel("Change")]
