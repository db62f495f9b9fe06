name: Saw
i18n: { fr: { name: Scie } }
